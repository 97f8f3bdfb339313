package main

import "testing"

func TestTextRulesAgreeAndRowsiftDoesNotAllocate(t *testing.T) {
	for _, rule := range textRules {
		contenders := rule.contenders(300)
		if err := agreeOnMessages(contenders, 100); err != nil {
			t.Errorf("%s: %v", rule.name, err)
		}
		if n := testing.AllocsPerRun(10, func() { contenders[0].run(0) }); n != 0 {
			t.Errorf("%s: %v allocations a message", rule.name, n)
		}
	}
}
