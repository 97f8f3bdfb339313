// Package bulk checks, unescapes and quotes long texts with sonic's vector code,
// for the packages that read and write whole files.
//
// sonic maps executable memory when it is loaded, which panics before main on a
// host that forbids it (systemd's MemoryDenyWriteExecute). So the root package
// and sqlgen must never import this one. The purego build tag leaves sonic out.
package bulk
