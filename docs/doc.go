// Package docs is the manual. Its tests run every example in it, and in the README.
package docs
