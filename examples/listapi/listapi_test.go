package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
)

// newClient starts a server on loopback, and runs change on its database first.
func newClient(t *testing.T, change string) func(token, filter string) (status int, body string) {
	db, err := openDemoDatabase()
	if err == nil {
		_, err = db.Exec(change)
	}
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(newHandler(db, demoUsers))
	t.Cleanup(func() {
		server.Close()
		db.Close()
	})
	return func(token, filter string) (int, string) {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet,
			server.URL+"/documents?filter="+url.QueryEscape(filter), nil)
		request.Header.Set("Authorization", "Bearer "+token)
		response, err := server.Client().Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		body, _ := io.ReadAll(response.Body)
		return response.StatusCode, string(body)
	}
}

func TestListing(t *testing.T) {
	get := newClient(t, "")
	for _, test := range []struct{ token, filter, want string }{
		{"ann-token", "", "200 [{1} {2}]"},
		{"bob-token", "", "200 [{1} {2} {3}]"},
		{"eve-token", "", "200 [{4}]"},
		{"nobody", "", "401 []"},
		{"bob-token", "pages > 10 and not shared", "200 [{3}]"},
		{"bob-token", `pages > 10 and title matches '\d{4}$'`, "200 [{2}]"}, // SQLite has no regular expressions.
	} {
		var reply struct{ Documents []struct{ ID int } }
		status, body := get(test.token, test.filter)
		if err := json.Unmarshal([]byte(body), &reply); err != nil ||
			fmt.Sprint(status, " ", reply.Documents) != test.want {
			t.Errorf("%s, %s: got %d %s, want %s", test.token, test.filter, status, body, test.want)
		}
	}
}

func TestErrorsAreJSON(t *testing.T) {
	get := newClient(t, "")
	for filter, want := range map[string]string{
		"page > 10":                              "400 unknown-field 1 pages",
		`title matches '\d{4}' or title * 2 > 1`: "422 unreadable 26 ",
	} {
		var reply struct {
			Error struct {
				Diagnostics []struct {
					Code, Nearest string
					Column        int
				}
			}
		}
		status, body := get("ann-token", filter)
		if err := json.Unmarshal([]byte(body), &reply); err != nil || len(reply.Error.Diagnostics) != 1 {
			t.Fatalf("%s: got %d %s", filter, status, body)
		}
		if d := reply.Error.Diagnostics[0]; fmt.Sprintf("%d %s %d %s", status, d.Code, d.Column, d.Nearest) != want {
			t.Errorf("%s: got %d %s, want %s", filter, status, body, want)
		}
	}
}

// TestHiddenRowsStayHidden wants each reply to be what it would be if the rows
// that Ann may not see did not exist: another tenant's, and one that the policy denies.
func TestHiddenRowsStayHidden(t *testing.T) {
	get, getWithout := newClient(t, ""), newClient(t, "DELETE FROM documents WHERE id IN (3, 4)")
	for _, filter := range []string{
		"true", "tenant = 8", "pages > 0 or tenant = 8", "id = 4 or id = 3", "not (id < 3)", "1 = 1) or (1 = 1",
		"true -- ",
		"title = 'x'' OR 1=1 --'", "title like '%' escape ''", "`1) OR (1` = 1", "tenant = $tenant", "$tenant = 7",
		"user.role = 'admin'", "title matches '.*'", "title matches '^(Merger|Sal)' and title * 2 > 1",
		"id >= 3 and json(title).a = 1", "100 / (pages - 31) > 0", "id >= 3 and pages * 9223372036854775807 > 0",
	} {
		status, body := get("ann-token", filter)
		wantStatus, want := getWithout("ann-token", filter)
		if status != wantStatus || body != want || status == http.StatusInternalServerError ||
			strings.Contains(body, "Merger draft") {
			t.Errorf("%s: got %d %s\nwant %d %s", filter, status, body, wantStatus, want)
		}
	}
}
