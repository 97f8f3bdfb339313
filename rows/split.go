package rows

import "github.com/rowsift/rowsift/rows/internal/csvscan"

// Split returns all the cells of a CSV or TSV row, given its [Row.Text], whose
// bytes they share. It is for the few rows of which a job wants more than its Plan asked for.
func (l *Layout) Split(text []byte) []string {
	scanner := csvscan.NewScanner(l.shape(), allCells(l))
	scanner.Reset(text, 1)
	scanner.Scan()
	return scanner.Cells
}
