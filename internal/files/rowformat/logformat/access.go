package logformat

import (
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
)

// Access is the format of Apache's and nginx's access logs:
//
//	192.0.2.1 - ann [31/Jan/2024:10:00:09 +0000] "GET /a HTTP/1.1" 200 12 "-" "curl/8"
//
// The last two fields may be missing, and whatever follows them is passed over.
type Access struct{}

// The places of the columns.
const (
	hostCell = iota
	userCell
	timeCell
	methodCell
	pathCell
	protocolCell
	statusCell
	bytesCell
	refererCell
	agentCell
)

var accessColumns = []string{
	"host", "user", "time", "method", "path", "protocol", "status", "bytes", "referer", "agent",
}

// Recognizes reports whether the first line is one of an access log.
func (Access) Recognizes(r *rowformat.Reader) bool {
	return cutAccess(firstLine(r), make([]string, len(accessColumns))) == nil
}

// Read reads all the lines.
func (Access) Read(r *rowformat.Reader) error {
	return readLines(r, newColumns(r, "combined", "an access log", accessColumns, cutAccess).layout)
}

func cutAccess(line string, cells []string) error {
	client, rest, _ := strings.Cut(line, " [")
	if !cutClient(client, cells) {
		return notAccess("it does not start with a host, an identity and a user")
	}
	var found bool
	if cells[timeCell], rest, found = cutByte(rest, ']'); !found || !strings.HasPrefix(rest, ` "`) {
		return notAccess("it lacks a [time] with a request in quotes after it")
	}
	request, rest, closed := cutQuoted(rest[1:])
	if !closed {
		return notAccess("the quotes of its request do not close")
	}
	cutRequest(unescape(request), cells)

	status, rest, _ := cutByte(strings.TrimPrefix(rest, " "), ' ')
	size, rest, _ := cutByte(rest, ' ')
	if !isCount(status) || !isCount(size) {
		return notAccess("no status and size follow its request")
	}
	if size == "-" { // This is how Apache writes that it sent nothing.
		size = "0"
	}
	cells[statusCell], cells[bytesCell] = orNull(status), size

	for _, cell := range [...]int{refererCell, agentCell} {
		cells[cell] = ""
		if strings.HasPrefix(rest, `"`) {
			if cells[cell], rest, closed = cutQuoted(rest); !closed {
				return notAccess("the quotes of its " + accessColumns[cell] + " do not close")
			}
			cells[cell], rest = orNull(unescape(cells[cell])), strings.TrimPrefix(rest, " ")
		}
	}
	return nil
}

func notAccess(why string) error {
	return rowerr.New(rowerr.Log, "the line is not one of an access log: %s", why)
}

// virtualHost is what Apache's vhost_combined puts in front of the client.
var virtualHost = words.Regexp(`^[\w.-]+:\d+ \S+ \S+ `)

// cutClient reads the host, the identity that nobody uses, and the user, whose name may hold spaces.
func cutClient(client string, cells []string) (fits bool) {
	host, rest, _ := cutByte(client, ' ')
	for strings.HasSuffix(host, ",") && rest != "" { // Proxies list every address that a request came through.
		next, after, _ := cutByte(rest, ' ')
		host, rest = client[:len(host)+1+len(next)], after
	}
	_, user, _ := cutByte(rest, ' ')
	if len(user) > 1 && strings.Contains(user, " ") && virtualHost().MatchString(client) {
		host, rest, _ = cutByte(rest, ' ')
		_, user, _ = cutByte(rest, ' ')
	}
	cells[hostCell], cells[userCell] = orNull(host), orNull(user)
	return host != "" && user != ""
}

// cutRequest reads "GET /a HTTP/1.1". A client may send anything, and what is not of that form is all path.
func cutRequest(request string, cells []string) {
	method, path, found := cutByte(request, ' ')
	if !found {
		method, path = "", orNull(request)
	}
	protocol := ""
	if space := strings.LastIndexByte(path, ' '); space >= 0 && strings.HasPrefix(path[space:], " HTTP/") {
		path, protocol = path[:space], path[space+1:]
	}
	cells[methodCell], cells[pathCell], cells[protocolCell] = method, path, protocol
}

// cutByte is strings.Cut for one byte, at half the cost.
func cutByte(text string, c byte) (before, after string, found bool) {
	if i := strings.IndexByte(text, c); i >= 0 {
		return text[:i], text[i+1:], true
	}
	return text, "", false
}

func isCount(text string) bool {
	for i := range len(text) {
		if text[i]-'0' > 9 {
			return text == "-"
		}
	}
	return text != ""
}

// orNull returns the empty cell for the dash that logs write in place of a value.
func orNull(cell string) string {
	if cell == "-" {
		return ""
	}
	return cell
}
