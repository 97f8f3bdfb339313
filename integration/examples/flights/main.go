// Flights filters one file with one condition twice, here and on Spark, and checks that the rows are the same.
//
//	go run ./examples/flights ../examples/flights.csv
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/rows"
	"github.com/rowsift/rowsift/sqlgen"
)

const condition = "year = 1999 and origin in ('RSW', 'JFK') and not dep_delay / 60 > 1"

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("name a CSV file of flights, such as ../examples/flights.csv")
	}
	if err := compare(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func compare(file string) error {
	filter, err := rowsift.Compile(condition)
	if err != nil {
		return err
	}
	var local strings.Builder
	if _, err := rows.Filter(context.Background(), rows.Files(file), filter,
		rows.FilterOptions{Kept: &local}); err != nil {
		return err
	}
	clause, err := sqlgen.Where(filter, sqlgen.Spark, sqlgen.Options{Inline: true})
	if err != nil {
		return err
	}
	fmt.Printf("WHERE %s\n%s", clause.SQL, &local)

	remote, err := onSpark(file, clause.SQL)
	if err != nil {
		return err
	}
	if remote != local.String() {
		return errors.New("other rows came from Spark:\n" + remote)
	}
	fmt.Println("Spark selects the same rows.")
	return nil
}

// onSpark returns the header and the selected rows as CSV.
// It works in a folder of its own, where Spark leaves its files.
func onSpark(file, where string) (string, error) {
	folder, err := os.MkdirTemp("", "flights")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
	data, err := os.ReadFile(file)
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, "flights.csv"), data, 0o600)
	}
	if err != nil {
		return "", err
	}
	spark := exec.Command("spark-sql", "--master", "local[2]", "--silent",
		"--conf", "spark.ui.enabled=false", "--conf", "spark.sql.catalogImplementation=in-memory",
		"-e", `CREATE TEMPORARY VIEW flights USING csv OPTIONS (path 'flights.csv', header true, inferSchema true);
			INSERT OVERWRITE DIRECTORY 'selected' USING csv OPTIONS (header true)
SELECT /*+ COALESCE(1) */ * FROM flights WHERE `+where)
	spark.Dir, spark.Env = folder, append(os.Environ(), "SPARK_LOCAL_IP=127.0.0.1")
	if output, err := spark.CombinedOutput(); err != nil {
		return "", fmt.Errorf("spark-sql: %w\n%s", err, output)
	}
	parts, _ := filepath.Glob(filepath.Join(folder, "selected", "*.csv"))
	if len(parts) != 1 {
		return "", fmt.Errorf("spark-sql wrote %d files, not one", len(parts))
	}
	selected, err := os.ReadFile(parts[0])
	return string(selected), err
}
