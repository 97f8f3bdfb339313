package project

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/config/document"
)

var schemaKeywords = []string{
	"type", "title", "description", "properties", "required", "additionalProperties", "patternProperties",
	"unevaluatedProperties", "items", "anyOf", "oneOf", "allOf", "if", "then", "else", "definitions", "examples",
}

// IsSchema reports whether the text of a file is a JSON Schema in JSON, and not rows of data.
func IsSchema(text string) bool {
	if strings.IndexAny(strings.TrimSpace(text), "{/") != 0 {
		return false
	}
	documents, err := document.JSONOrJSONC(text)
	if err != nil {
		return false
	}
	root := documents[0]
	if root.Get("$schema").Text() != "" || root.Get("$ref").Text() != "" || root.Get("x-rowsift").IsMap() {
		return true
	}
	isOpenAPI := root.Get("openapi").Text()+root.Get("swagger").Text() != "" && root.Get("info").IsMap()
	if isOpenAPI || root.Get("kind").Text() == "CustomResourceDefinition" {
		return true
	}
	// A row may well have a type or properties, but hardly with only keywords beside them.
	isObject := root.Get("type").Text() == "object"
	for _, key := range root.Keys {
		isExtension := strings.HasPrefix(key.Value, "$") || strings.HasPrefix(key.Value, "x-")
		if !isObject && !isExtension && !slices.Contains(schemaKeywords, key.Value) {
			return false
		}
	}
	holdsSchemas := func(key string) bool {
		return root.Get(key) != nil && slices.ContainsFunc(root.Get(key).Items, (*document.Node).IsMap)
	}
	return isObject && (root.Get("properties").IsMap() || len(root.Keys) == 1) ||
		root.Get("additionalProperties") != nil || root.Get("items").IsMap() ||
		slices.ContainsFunc([]string{"properties", "anyOf", "oneOf", "allOf"}, holdsSchemas)
}
