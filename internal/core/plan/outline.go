package plan

import (
	"fmt"
	"strings"

	"github.com/rowsift/rowsift/lang"
)

// Outline shows the structure of a plan, as in (and (> size 5) (not (= owner 'ann'))).
// It is for tests and for people: a long constant is cut short.
func Outline(n Node) string { return outliner{}.outline(n) }

// outliner numbers the variables in the order in which it meets them.
type outliner map[*Variable]int

func (o outliner) outline(n Node) string {
	switch n := n.(type) {
	case *Const:
		return n.Value.String()
	case *Param:
		return "$" + n.Name
	case *Field:
		return lang.QuoteName(n.Name)
	case *Var:
		return o.name(n.Variable)
	case *Member:
		return o.outline(n.X) + "." + lang.QuoteName(n.Name)
	case *Loop:
		head := [...]string{Any: "any", All: "all", Count: "count", Collect: "collect"}[n.Kind]
		return o.list(head+" "+o.outline(n.List)+" "+o.name(n.Variable), n.Body)
	}
	return o.list(head(n), Children(n)...)
}

func head(n Node) string {
	switch n := n.(type) {
	case *Logic:
		return n.Op.String()
	case *Compare:
		ops := make([]string, len(n.Bounds))
		for i, bound := range n.Bounds {
			ops[i] = bound.Op.String()
		}
		return strings.Join(ops, ",")
	case *Match:
		return n.Op.String()
	case *Is:
		return n.Op.String()
	case *Arithmetic:
		return n.Op.String()
	case *Call:
		return n.Func.Name
	}
	return strings.ToLower(strings.TrimPrefix(fmt.Sprintf("%T", n), "*plan."))
}

func (o outliner) list(head string, nodes ...Node) string {
	items := []string{head}
	for _, n := range nodes {
		items = append(items, o.outline(n))
	}
	return "(" + strings.Join(items, " ") + ")"
}

func (o outliner) name(v *Variable) string {
	if o[v] == 0 {
		o[v] = len(o) + 1
	}
	return fmt.Sprintf("v%d", o[v])
}
