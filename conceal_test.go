package rowsift_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
)

type (
	// login shows only its name to a log.
	login struct{ Name, Password string }
	// cardNumber marshals to its last digits, and secretPIN to none.
	cardNumber int64
	secretPIN  int
)

func (l login) LogValue() slog.Value { return slog.GroupValue(slog.String("Name", l.Name)) }

func (n cardNumber) MarshalJSON() ([]byte, error) {
	return json.Marshal(fmt.Sprintf("****%04d", n%10000))
}

func (secretPIN) MarshalJSON() ([]byte, error) { return []byte(`"****"`), nil }

type session struct {
	Token  apiToken
	Tokens []apiToken
	Login  *login
	Card   cardNumber
	PIN    secretPIN
	Age    string
}

var aSession = session{"hunter2", []apiToken{"hunter2"}, &login{"ann", "hunter2"}, 4242_8675_3090_1111, 8675, "old"}

// checkSilence fails if anything that could be logged or sent holds a part of a secret.
func checkSilence(t *testing.T, condition string, said ...any) {
	t.Helper()
	encoded, _ := json.Marshal(said)
	shown := strings.ToLower(fmt.Sprint(said...) + string(encoded))
	if strings.Contains(shown, "unter") || strings.Contains(shown, "867") {
		t.Errorf("%s shows a secret:\n%s", condition, shown)
	}
}

func TestAMaskedValueIsNeverPrinted(t *testing.T) {
	s := aSession
	inMap := map[string]any{"Token": s.Token, "Tokens": s.Tokens, "Login": s.Login, "Card": s.Card, "PIN": s.PIN}
	parses := rowsift.WithFunc("parses", func(text string) (bool, error) { return false, fmt.Errorf("bad %s", text) })
	for _, condition := range []string{
		"Token > 5", "upper(Token) > 5", "substring(Token, 2) = 'x'", "Tokens[*] > 5", "Tokens is null",
		"parses(Token)",
		"any(split(Token, 'h'), part -> part > 5)", "Login.Password > 5", "Login is null", "Login[*] > 5",
		"* > 2024-01-01",
		"PIN + 0 > 2024-01-01", "PIN * 1 = 5", "Card / 1 > 5", "year(PIN) = 1", "text(Card + 0) > 1h",
	} {
		f := rowsift.MustCompile(condition, parses)
		for _, row := range []any{s, &s, inMap} {
			_, err := f.Match(row)
			_, again := f.Match(row)
			_, inSet := rowsift.NewSet(map[string]*rowsift.Filter{"rule": f}).Match(nil, row)
			explanation, _ := f.Explain(row)
			checkSilence(t, condition, err, again, inSet, explanation)
		}
		if typed, err := rowsift.For[session](f); err == nil {
			_, err = typed.Match(&s)
			checkSilence(t, condition, err)
		}
		e, _ := rowsift.CompileExpr(condition, parses)
		_, err := e.Eval(s)
		checkSilence(t, condition, err)
	}
}

func TestAMaskedValueCanBeTestedBesideOthers(t *testing.T) {
	answers(t, aSession, "true Token = 'hunter2' and Login.Password = Token and Card = '****1111'")
	explanation, _ := rowsift.MustCompile("Token = 'x' or Login.Name = 'bo' or Age > 5").Explain(aSession)
	for _, want := range []string{"Token is masked", "Login.Name is 'ann'", "Age is 'old', which is not a number"} {
		if !strings.Contains(explanation.String(), want) {
			t.Errorf("%s is not in\n%s", want, explanation)
		}
	}
}

func TestAMaskedValueThatIsHandedOverIsNeverPrinted(t *testing.T) {
	secret, row := named{"t": aSession.Token}, json.RawMessage(`{"n": 1, "s": "x"}`)
	const condition = "s = $t or concat(s, $t) > n"
	rebound, _ := rowsift.MustCompile(condition, params("t", "plain")).Rebind(secret)
	given, _ := rowsift.MustCompile(strings.ReplaceAll(condition, "$", "")).Given(secret)
	called := rowsift.MustCompile("t() > n", rowsift.WithFunc("t", func() apiToken { return aSession.Token }))
	for _, f := range []*rowsift.Filter{
		rowsift.MustCompile(condition, rowsift.WithParams(secret)), rebound, given,
		called,
	} {
		_, err := f.Match(row)
		explanation, _ := f.Explain(row)
		if checkSilence(t, f.String(), err, explanation); err == nil {
			t.Errorf("%s gives no error", f)
		}
	}
	for _, condition := range []string{"$t + 1 > n", "length(s) = upper($t)"} {
		_, err := rowsift.Compile(condition, rowsift.WithParams(secret))
		if checkSilence(t, condition, err); !isMistake(err) {
			t.Errorf("%s gives %v", condition, err)
		}
	}
}
