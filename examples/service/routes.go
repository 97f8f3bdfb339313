package main

import (
	"errors"
	"fmt"
	"os"

	"go.yaml.in/yaml/v4"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/form"
)

// A rule is an entry of the configuration: a condition that someone typed, or a form from a query builder.
type rule struct {
	Queue  string            `yaml:"queue"`
	Filter rowsift.Condition `yaml:"filter"`
	Where  *form.Form        `yaml:"where"`
}

type route struct {
	queue  string
	filter *rowsift.TypedFilter[Order]
}

// loadRoutes compiles every rule, and reports all that are wrong, not just the first.
func loadRoutes(path string) ([]route, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var config struct {
		Routes []rule `yaml:"routes"`
	}
	if err := yaml.Load(text, &config, yaml.WithKnownFields()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var routes []route
	var mistakes []error
	for _, rule := range config.Routes {
		filter, err := rule.compile()
		if err != nil {
			mistakes = append(mistakes, fmt.Errorf("%s, route %s: %w", path, rule.Queue, err))
		}
		routes = append(routes, route{rule.Queue, filter})
	}
	return routes, errors.Join(mistakes...)
}

func (r rule) compile() (*rowsift.TypedFilter[Order], error) {
	if r.Where == nil {
		return rowsift.CompileFor[Order](r.Filter.String(), options...)
	}
	if !r.Filter.IsZero() {
		return nil, errors.New("give filter or where, not both")
	}
	condition, err := r.Where.Translate()
	if err != nil {
		return nil, err
	}
	filter, err := rowsift.CompileFor[Order](condition.Source, options...)
	return filter, condition.Explain(err)
}
