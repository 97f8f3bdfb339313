package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/form"
)

// loadRoutes compiles every route, and reports all that are wrong, not just the first.
func loadRoutes(path string) (*rowsift.Set, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var config struct {
		Definitions map[string]string
		Routes      []struct {
			Name   string
			Filter form.Filter // a condition that someone typed, or a form from a query builder
		}
	}
	if err := yaml.Load(text, &config, yaml.WithKnownFields()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	options := append(slices.Clip(options), rowsift.WithDefinitions(config.Definitions))
	var rules []rowsift.Rule
	var mistakes []error
	for _, route := range config.Routes {
		if typed, err := form.CompileFor[Order](route.Filter, options...); err != nil {
			mistakes = append(mistakes, fmt.Errorf("%s, route %s: %w", path, route.Name, err))
		} else {
			rules = append(rules, rowsift.Rule{Name: route.Name, Filter: typed.Filter})
		}
	}
	return rowsift.NewOrderedSet(rules...), errors.Join(mistakes...)
}

// reloaded returns the routes that the file has now, or the old ones if it has a mistake.
func reloaded(path string, old *rowsift.Set) *rowsift.Set {
	routes, err := loadRoutes(path)
	if err != nil {
		log.Printf("keeping the old routes:\n%v", err)
		return old
	}
	return routes
}
