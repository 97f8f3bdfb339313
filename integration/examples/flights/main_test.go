package main

import (
	"os"
	"os/exec"
	"testing"
)

func TestSparkSelectsTheSameFlights(t *testing.T) {
	if _, err := exec.LookPath("spark-sql"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("spark-sql is missing; integration/run installs it")
	}
	if err := compare("../../../examples/flights.csv"); err != nil {
		t.Fatal(err)
	}
}
