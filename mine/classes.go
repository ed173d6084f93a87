package mine

import (
	"slices"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/prop"
)

// split is the classes that ReadOptions.SplitBy made of one file.
type split struct {
	name    string // that the file was read under
	classes []*DataSet
}

// othersName returns the name for the rows outside a class: D_not_e for D_e.
func (s *split) othersName(class *DataSet) string { return s.name + "_not_" + class.class }

// withDerived returns the data, followed by each named set that it lacks and that the classes of a file make up:
// D for all rows, and D_not_e for those outside D_e. They are built on demand, since each costs as much as the file.
// Names that it cannot supply are left for the caller to report.
func withDerived(data []*DataSet, names []string) []*DataSet {
	all := slices.Clip(data)
	for _, name := range names {
		name = input.Normal(name)
		if indexOf(all, name) >= 0 {
			continue
		}
		if d := derive(data, name); d != nil {
			all = append(all, d)
		}
	}
	return all
}

func derive(data []*DataSet, name string) *DataSet {
	for _, d := range data {
		switch s := d.split; {
		case s == nil:
		case name == input.Normal(s.name):
			return s.union(s.name, "")
		case name == input.Normal(s.othersName(d)):
			return s.union(s.othersName(d), d.class)
		}
	}
	return nil
}

// union joins the classes, except for the one given.
func (s *split) union(name, except string) *DataSet {
	u := *s.classes[0]
	u.Name, u.Notices, u.split, u.class, u.cells, u.ends, u.strings = name, nil, nil, "", nil, nil, nil
	for _, d := range s.classes {
		if d.class == except {
			continue
		}
		for _, end := range d.ends {
			u.ends = append(u.ends, int32(len(u.cells))+end)
		}
		u.cells, u.strings = append(u.cells, d.cells...), append(u.strings, d.strings...)
	}
	return &u
}

// dataNames returns the names of the data sets that the predicates ask about.
func dataNames(predicates []prop.Predicate) []string {
	var names []string
	for _, p := range predicates {
		if p.Call != nil && p.Call.Data != "" {
			names = append(names, p.Call.Data)
		}
	}
	return names
}
