package funcs

import (
	"iter"
	"net/netip"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// eachNetwork yields a text, or the elements of a list that are not null.
func eachNetwork(v value.Value) iter.Seq[value.Value] {
	return func(yield func(value.Value) bool) {
		if v.Kind() != lang.List {
			yield(v)
			return
		}
		for element, cursor := v.Next(0); cursor >= 0; element, cursor = v.Next(cursor) {
			if !element.IsNull() && !yield(element) {
				return
			}
		}
	}
}

func readAddress(s string) (netip.Addr, bool) {
	// The zone is cut first: netip would keep it, and this text may not last.
	bare, _, _ := strings.Cut(strings.TrimSpace(s), "%")
	address, err := netip.ParseAddr(bare)
	return address, err == nil
}

func readNetwork(v value.Value) (netip.Prefix, bool) {
	if v.Kind() != lang.Text {
		return netip.Prefix{}, false
	}
	if !strings.Contains(v.Text(), "/") {
		address, ok := readAddress(v.Text())
		return netip.PrefixFrom(address.Unmap(), address.Unmap().BitLen()), ok
	}
	network, err := netip.ParsePrefix(strings.TrimSpace(v.Text()))
	return network.Masked(), err == nil
}

func readNetworks(networks value.Value) (all []netip.Prefix) {
	for v := range eachNetwork(networks) {
		network, _ := readNetwork(v)
		all = append(all, network)
	}
	return all
}

func checkNetworks(networks value.Value) value.Value {
	for v := range eachNetwork(networks) {
		if _, ok := readNetwork(v); ok {
			continue
		}
		if v.Kind() == lang.InvalidKind {
			return v
		}
		invalid := value.NewInvalid(lang.CodeUnreadable, v, "is not a network",
			"write one as 10.0.0.0/8 or 2001:db8::/32")
		if networks.Kind() == lang.List {
			return invalid.InElement()
		}
		return invalid
	}
	return networks
}

// testAddress reads an address, and tests it and the IPv4 address that it may wrap.
func testAddress(v value.Value, contains func(netip.Addr) bool) value.Value {
	if value.IsNullWord(v.Text()) {
		return value.Value{}
	}
	address, ok := readAddress(v.Text())
	if !ok {
		return value.NewInvalid(lang.CodeUnreadable, v, "is not an IP address",
			`take an address out of a longer text with extract({x}, '\d+\.\d+\.\d+\.\d+'); `+
				`if it stands for no value, write try({whole})`)
	}
	return value.Bool(contains(address) || address.Is4In6() && contains(address.Unmap()))
}

func inCIDR(c *call.Context, args []value.Value) value.Value {
	const stepsPerNetwork = 10
	if args[1].Kind() == lang.List && !c.Spend(stepsPerNetwork*int64(args[1].Len())) {
		return c.OutOfWork()
	}
	return testAddress(args[0], func(address netip.Addr) bool {
		for v := range eachNetwork(args[1]) {
			if network, _ := readNetwork(v); network.Contains(address) {
				return true
			}
		}
		return false
	})
}

// prepareInCIDR sorts the networks, so that a long block list takes a binary search.
func prepareInCIDR(_ *call.Context, networks value.Value) (body, value.Value) {
	var outermost []netip.Prefix
	all := readNetworks(networks)
	slices.SortFunc(all, netip.Prefix.Compare)
	for _, network := range all {
		if len(outermost) == 0 || !outermost[len(outermost)-1].Contains(network.Addr()) {
			outermost = append(outermost, network)
		}
	}
	contains := func(address netip.Addr) bool {
		i, found := slices.BinarySearchFunc(outermost, address,
			func(network netip.Prefix, a netip.Addr) int { return network.Addr().Compare(a) })
		return found || i > 0 && outermost[i-1].Contains(address)
	}
	return func(_ *call.Context, args []value.Value) value.Value {
		return testAddress(args[0], contains)
	}, value.Value{}
}
