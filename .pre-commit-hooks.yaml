# Each hook reads the whole repository as .rowsift.yaml describes it, whichever files have changed.
# A schema can be a file of any kind, and a change to it can break a condition in another file.

- id: rowsift-lint
  name: rowsift lint
  description: Check the conditions in .rowsift files, and in the files that .rowsift.yaml lists.
  entry: rowsift lint
  language: golang
  pass_filenames: false
  always_run: true

- id: rowsift-fmt
  name: rowsift fmt
  description: Rewrite those conditions in their canonical form.
  entry: rowsift fmt -w .
  language: golang
  pass_filenames: false
  always_run: true

- id: rowsift-test
  name: rowsift test
  description: Run the *.test.yaml files.
  entry: rowsift test
  language: golang
  pass_filenames: false
  always_run: true
