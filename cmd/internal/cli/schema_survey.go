package cli

import (
	"bytes"
	"context"
	"fmt"
	"sync"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/internal/files/rowwriter"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/rows"
	"github.com/rowsift/rowsift/schema"
)

// A rowSurvey infers one schema on all cores. Each worker keeps a survey of its
// own and passes on only what is new to it. JSON rows arrive in input order, so
// the fields come in the same order however the work was shared.
type rowSurvey struct {
	schema.Survey
	lock    sync.Mutex
	started bool // by a header or a row
	untyped bool // the values of the source being read are cells
}

// surveyRows reads all the input, under the job's handling of bad rows and progress.
func surveyRows(ctx context.Context, in rows.Input, job rows.Job) (*schema.Survey, error) {
	s := new(rowSurvey)
	job.Start, job.Kept = s.start, s
	if _, err := rows.Run(ctx, in, job); err != nil {
		return nil, err
	}
	if !s.started {
		return nil, fmt.Errorf("%s has no rows to infer a schema from", in.Sources[0].Name)
	}
	return &s.Survey, nil
}

func (s *rowSurvey) start(layout *rows.Layout) (rows.Plan, error) {
	if layout.Columns == nil {
		s.untyped = rowformat.Of(layout).Untyped
		return rows.Plan{Validates: true, NewWork: s.newObjectWork}, nil
	}
	header := layout.Columns
	s.add(header, nil, nil)
	return rows.Plan{AllCells: true, NewWork: func() rows.Work {
		var own schema.Survey
		cells, notations := make([]string, len(header)), make([]lang.Notation, len(header))
		return func(row *rows.Row, _ *rows.Output) error {
			for i := range header {
				cell := rowformat.Of(layout).Columns[i].Value(row.Cells[i])
				cells[i], notations[i] = "", cell.Notation()
				if !cell.IsNull() {
					cells[i] = cell.Text()
				}
			}
			if own.AddRecord(header, cells, notations...) {
				s.add(header, cells, notations)
			}
			return nil
		}
	}}, nil
}

func (s *rowSurvey) add(header, cells []string, notations []lang.Notation) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.AddRecord(header, cells, notations...)
	s.started = true
}

func (s *rowSurvey) newObjectWork() rows.Work {
	var own schema.Survey
	return func(row *rows.Row, out *rows.Output) error {
		object := row.JSON()
		changed, err := s.addObject(&own, object)
		if changed {
			out.Kept = append(append(out.Kept, object...), rowEnd)
		}
		return err
	}
}

// addObject shows a survey a row that names its own fields. Where its values are cells, status=200 is a number.
func (s *rowSurvey) addObject(survey *schema.Survey, object []byte) (changed bool, err error) {
	if !s.untyped {
		return survey.AddJSON(object)
	}
	var keys, cells []string
	for _, member := range rawjson.Members(mem.String(object)) {
		keys, cells = append(keys, member.Key), append(cells, rowwriter.Cell{Text: member.Value, JSON: true}.String())
	}
	return survey.AddRecord(keys, cells), nil
}

// Write takes the JSON rows that were new to a worker.
func (s *rowSurvey) Write(data []byte) (int, error) {
	for row := range bytes.FieldsFuncSeq(data, func(r rune) bool { return r == rowEnd }) {
		s.started = true
		if _, err := s.addObject(&s.Survey, row); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}
