package ir

import (
	"maps"
	"slices"
	"strconv"

	"gangway/internal/device"
)

// Absent is the index of a word that a site does not have.
const Absent = -1

// Words is the layout of the array that host code passes to the runtime for one site: the
// parameters of its region first, then Values.
type Words struct {
	Params []*Param
	Values []HostExpr
	// Guarded is the first word that is set only when the if clause holds.
	Guarded                           int
	If, Self, DeviceNum, DefaultAsync int
	Items                             map[*Item]int
	Queues                            PerDevice[QueueWords]
}

// QueueWords locates the arguments of async and wait.
type QueueWords struct{ Async, FirstWait, WaitDevice int }

// SizeWord is the offset of an item's size among its words.
const SizeWord = 2

// FirstDimWord is the offset of a section's first lower bound among its item's words. Its length and
// stride follow.
const FirstDimWord = 4

// Count is the length of the array.
func (w *Words) Count() int { return len(w.Params) + len(w.Values) }

func (w *Words) add(values ...HostExpr) int {
	first := w.Count()
	w.Values = append(w.Values, values...)
	return first
}

func (w *Words) optional(value HostExpr) int {
	if value == "" {
		return Absent
	}
	return w.add(value)
}

// Words lays out the site's words. Host code and the site's descriptor both follow it.
func (s *Site) Words() *Words {
	w := &Words{Items: map[*Item]int{}}
	if s.Region != nil {
		w.Params = s.Region.Params
	}
	w.If = w.optional(s.If)
	w.Guarded = w.Count()
	w.Self = w.optional(s.Self)
	w.DeviceNum = w.optional(s.DeviceNum)
	w.DefaultAsync = w.optional(s.DefaultAsync)
	queue := func(q Queue) QueueWords {
		return QueueWords{w.optional(q.AsyncQueue), w.add(q.WaitQueues...), w.optional(q.WaitDevice)}
	}
	w.Queues = PerDevice[QueueWords]{queue(s.Queues.Default), map[device.Type]QueueWords{}}
	for _, t := range slices.Sorted(maps.Keys(s.Queues.Named)) {
		w.Queues.Named[t] = queue(s.Queues.Named[t])
	}
	for _, item := range s.Items {
		w.Items[item] = w.add(item.Base, item.Cell, item.Size, item.Hint)
		for _, dim := range item.Dims {
			w.add(dim.Lower, dim.Length, dim.Stride)
		}
	}
	return w
}

// SiteSymbol names the descriptor of the unit's nth site, which the kernel unit defines.
func (u *Unit) SiteSymbol(n int) string { return "__gangway_site_" + u.ID + "_" + strconv.Itoa(n) }

// GlobalsSymbol names the host's function from an index in Exported to that global's address.
func (u *Unit) GlobalsSymbol() string { return "__gangway_globals_" + u.ID }
