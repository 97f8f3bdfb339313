package lang

// caseClause is one keyword of SQL's case, with what follows it.
type caseClause struct {
	keyword string
	expr    Expr
}

// caseClauses takes apart a chain of calls that was written as one case. The subject is nil if it has none.
func caseClauses(e *Call) (subject Expr, clauses []caseClause) {
	subject = subjectOf(e)
	var rest Expr = e
	for arm := e; arm != nil && isCase(arm) && subjectOf(arm) == subject; arm, _ = rest.(*Call) {
		condition := arm.Args[0]
		if subject != nil {
			condition = condition.(*Operation).Args[1]
		}
		clauses, rest = append(clauses, caseClause{"when", condition}, caseClause{"then", arm.Args[1]}), arm.Args[2]
	}
	if literal, ok := rest.(*Literal); !ok || literal.Value.Kind() != Null {
		clauses = append(clauses, caseClause{"else", rest})
	}
	return subject, clauses
}

func isCase(e *Call) bool { return e.Case && e.Name == "if" && len(e.Args) == 3 }

// subjectOf returns the x of case x when, whose comparisons stand nowhere in the source.
func subjectOf(arm *Call) Expr {
	test, ok := arm.Args[0].(*Operation)
	if ok && test.Op == OpEqual && !test.Negated && test.Span == (Span{}) && len(test.Args) == 2 {
		return test.Args[0]
	}
	return nil
}

func (p *printer) caseOf(e *Call) {
	subject, clauses := caseClauses(e)
	p.openCase(subject)
	for _, clause := range clauses {
		p.WriteString(" " + clause.keyword + " ")
		p.expr(clause.expr, PrecOr)
	}
	p.WriteString(" end")
}

func (p *printer) openCase(subject Expr) {
	p.WriteString("case")
	p.sawCase = true
	if subject != nil {
		p.WriteByte(' ')
		p.expr(subject, PrecOr)
	}
}

// caseOf breaks before every when, and before else and end.
func (f *formatter) caseOf(e *Call) {
	subject, clauses := caseClauses(e)
	f.block(func(b *block) {
		f.openCase(subject)
		for _, clause := range clauses {
			if clause.keyword != "then" {
				f.gap(b, 1, clause.expr.Where().Start)
			}
			f.WriteString(" " + clause.keyword + " ")
			f.expr(clause.expr, PrecOr)
		}
		f.gap(b, 0, e.End).closes = true
		f.WriteString(" end")
	})
}
