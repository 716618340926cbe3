package fortran

import (
	"encoding/json"
	"maps"
	"os"

	"gangway/internal/device"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// sideVersion is the format of the files beside module files. Users keep those, so a field's meaning
// never changes.
const sideVersion = 1

// sideFile is what a module's users need to know, and gfortran's module file does not say. It includes
// what was known of the modules that it uses, whose files may be elsewhere.
type sideFile struct {
	Version int `json:"version"`
	// Routines are by link name.
	Routines map[string]*routineInfo `json:"routines,omitempty"`
	// Declared has "module variable" for each variable in a declare directive.
	Declared map[string]bool `json:"declared,omitempty"`
	// Device is set if its procedures may lead to directives.
	Device bool `json:"device,omitempty"`
	// Waits is set if its procedures may wait for a queue.
	Waits bool `json:"waits,omitempty"`
}

// routineInfo is a routine directive. Its maps are by acc_device_t, with 0 for the rest.
type routineInfo struct {
	// Levels has 1 for vector, 2 for worker and 4 for gang.
	Levels   map[device.Type]ir.Levels `json:"levels"`
	Inferred bool                      `json:"inferred,omitempty"`
	Bind     map[device.Type]string    `json:"bind,omitempty"` // link names
	// GangDim is the dimension of a gang routine, from 1; 0 is not known.
	GangDim int  `json:"gangDim,omitempty"`
	NoHost  bool `json:"nohost,omitempty"`
}

func newSideFile() sideFile {
	return sideFile{Version: sideVersion, Routines: map[string]*routineInfo{}, Declared: map[string]bool{}}
}

func (p *parser) readSideFiles(u *syntax.Unit) {
	read := func(module string, use *syntax.Use) {
		path := p.findFile(module + ".mod")
		if module == "" || path == "" || p.unitNamed(module, u) != nil || p.sidesRead[module] {
			return
		}
		p.sidesRead[module] = true
		path = path[:len(path)-len(".mod")] + SideSuffix
		text, err := os.ReadFile(path)
		if os.IsNotExist(err) {
			return
		}
		var side sideFile
		if err == nil {
			err = json.Unmarshal(text, &side)
		}
		switch {
		case side.Version > sideVersion:
			p.log.Errorf(use.Pos, "%s is from a newer Gangway; compile the module '%s' again", path, module)
		case err != nil || side.Version < 1:
			p.log.Errorf(use.Pos, "%s is damaged; compile the module '%s' again", path, module)
		default:
			maps.DeleteFunc(side.Routines, func(_ string, info *routineInfo) bool { return info == nil })
			maps.Copy(p.side.Routines, side.Routines)
			maps.Copy(p.side.Declared, side.Declared)
			p.side.Device = p.side.Device || side.Device
			p.side.Waits = p.side.Waits || side.Waits
		}
	}
	read(u.Ancestor, &syntax.Use{Pos: u.Pos})
	for _, use := range u.Uses {
		read(use.Module, use)
	}
	eachStmt(u.Body, func(s syntax.Stmt) {
		if block, ok := s.(*syntax.Block); ok {
			for _, use := range block.Unit.Uses {
				read(use.Module, use)
			}
		}
	})
}

func (p *parser) sideFiles() map[string][]byte {
	var text []byte
	if len(p.side.Routines)+len(p.side.Declared) > 0 || p.side.Device || p.side.Waits {
		text, _ = json.MarshalIndent(p.side, "", " ") // which cannot fail on these types
		text = append(text, '\n')
	}
	files := map[string][]byte{}
	for _, u := range p.file.Units {
		if u.Kind == syntax.Module {
			files[u.Name] = text
		}
	}
	return files
}

// moduleOf gives the module whose link names an entity has, or "".
func moduleOf(e *syntax.Entity) string {
	switch {
	case e.Owner == nil:
		return e.Module
	case e.Owner.Kind == syntax.Module:
		return e.Owner.Name
	case e.Owner.Kind == syntax.Submodule:
		return e.Owner.Ancestor + "." + e.Owner.Name
	}
	return ""
}

func (p *parser) isDeclared(e *syntax.Entity) bool {
	return p.declared[e] || p.side.Declared[moduleOf(e)+" "+e.Name]
}
