package main

func Example() {
	main()
	// Output:
	// orders.csv has arrived: 2 to go
	// orders.csv has arrived: 2 to go
	// notes.txt is not expected
	// O'Brien's returns.csv has arrived: 1 to go
	// customers.csv has arrived: 0 to go
	// running the transform
	// orders.csv has arrived: 2 to go
}
