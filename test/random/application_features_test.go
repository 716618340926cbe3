package random

import (
	"slices"
	"strings"
	"testing"
)

func expectCommonIn(t *testing.T, d dialectTest, features ...string) {
	t.Helper()
	write := func(seed uint64) string {
		return strings.NewReplacer("&\n&", "", " &\n!$acc", "").Replace(strings.Join(d.write(d.generate(seed)), ""))
	}
	expectCommon(t, write, features...)
}

func TestApplicationDirectivesAreCommon(t *testing.T) {
	for _, d := range dialectTests {
		expectCommonIn(t, d,
			`acc data .*copy\(`, `acc data .*create\(`, `acc data .*async`, `declare create`, `present\(`,
			`enter data copyin.*async`, `enter data create`, `exit data copyout.*async`, `exit data delete`, `finalize`,
			`update self.*async`, `update .*wait`, `update \w+\(a\w+.0:`, `enter data copyin\(tiles\w+.i`,
			`acc wait\(\d\) async`, `acc wait\(\d, \d`, `acc (kernels|parallel).*wait\(\d\) async`, `async\(3`,
			`acc serial.*async`,
			`reduction\(\+:s.*async`, `private\(t`, `num_gangs\(1\)`,
		)
	}
}

func TestApplicationSpellingsAreCommon(t *testing.T) {
	expectCommonIn(t, dialectTests[ForC],
		`\*p\d+ = &[sk]\d+_\d+;`, `\*p\d+ = &[sk]\d+;`, `\*p\d+ = &a\w+\[[1-3]\]`, `\*p\d+ = &r\w+\.`, `static \w+ \*p`,
		`\(\(\w+ \*\)p\w+\)\S* = `, `\(\(\w+ \*\)x\w+\)\S* = `, `acc atomic\s+\(\*p`, `steps_\d+\(&`,
		`extern \w+ [sk]`, `extern \w+ a`, `routine seq\nvoid f.*;`, `record_\w+ \*x`, `&t\d+\)`, `&t\d+\[0\]\)`,
		`\[f\d+_\d+\(.*\] = `, `i\d+ <=? f\d+`, `tiles\d+\[k`,
	)
	expectCommonIn(t, dialectTests[ForFortran],
		`associate .*\n!\$acc`, `acc (kernels|serial).*\n +associate`, `associate \(p\d+ => r\d+%`, `equivalence \(`,
		`common /\w+/ c\d+\n`, `copy\(.*/block`, `target :: x\d+\(0:\)`, `subroutine steps\(p`, `p\d+\S* => r\d+%`,
		`=> .*:-1\)`, `call f\w+\(.*m\d+\(0, `, `:: x\d+\(0:15\)`, `a\d+\(.*:.*\) = p\d+\(.*:`, `external :: `,
		`do concurrent .*\n +call .*t\d+`, `contains\n +(pure )?subroutine f\d+[^@]*end subroutine\n end subroutine`,
		`\(f\d+\(.*\) = \d`, `do i\d+ = 0, f\d+`, `tiles\d+\(k`, `acc atomic\s+p`,
	)
}

// applicationFeatures are those that the text does not show. Each is looked for in every region, given its effects.
var applicationFeatures = map[string]func(*Program, *Region, *effects) bool{
	"storage that is changed and has two names": func(_ *Program, _ *Region, e *effects) bool {
		return slices.ContainsFunc(e.names, func(v *Variable) bool {
			return v.isAlias() && e.written[v.owner()] && slices.Contains(e.names, v.owner())
		})
	},
	"a callee that changes a global of another file": func(_ *Program, r *Region, _ *effects) bool {
		return hasCall(r.Body, func(f *Function) bool {
			return f.Home == OtherFile && changesAny(f, f.globals())
		})
	},
	"a callee that changes an argument": func(_ *Program, r *Region, _ *effects) bool {
		return hasCall(r.Body, func(f *Function) bool {
			return !f.Defines && changesAny(f, f.Parameters)
		})
	},
	"a chain of calls": func(_ *Program, r *Region, _ *effects) bool {
		return hasCall(r.Body, func(f *Function) bool { return hasCall(f.Body, func(*Function) bool { return true }) })
	},
	"a loop whose bound a callee changes": func(_ *Program, r *Region, _ *effects) bool {
		return hasStatement(r.Body, func(s Stmt) bool {
			loop, isLoop := s.(*Loop)
			if !isLoop {
				return false
			}
			bound, isVariable := loop.Limit.(Element)
			return isVariable && hasStatement(loop.Body, func(s Stmt) bool {
				call, isCall := s.(Call)
				return isCall && effectsOf(call).written[bound.Variable.owner()]
			})
		})
	},
	"a scalar that an earlier region on its queue changes": func(p *Program, r *Region, e *effects) bool {
		return slices.ContainsFunc(p.Regions[:slices.Index(p.Regions, r)], func(earlier *Region) bool {
			written := effectsOf(earlier.Body...).written
			isChanged := func(v *Variable) bool { return v.isScalar() && written[v] }
			return r.Queue != 0 && earlier.Queue == r.Queue && slices.ContainsFunc(e.owners, isChanged)
		})
	},
}

func changesAny(f *Function, variables []*Variable) bool {
	return slices.ContainsFunc(variables, func(v *Variable) bool { return f.effects.written[v] })
}

func hasCall(body []Stmt, suits func(*Function) bool) bool {
	return hasStatement(body, func(s Stmt) bool {
		call, isCall := s.(Call)
		return isCall && suits(call.Function)
	})
}

func hasStatement(body []Stmt, suits func(Stmt) bool) bool {
	return slices.ContainsFunc(body, func(s Stmt) bool {
		var inner []Stmt
		switch s := s.(type) {
		case *Loop:
			inner = s.Body
		case If:
			inner = s.Then
		case Bind:
			inner = s.Body
		}
		return suits(s) || hasStatement(inner, suits)
	})
}

func TestApplicationEffectsAreCommon(t *testing.T) {
	const programs, least = 500, 10
	for _, d := range dialectTests {
		counts := map[string]int{}
		for seed := range uint64(programs) {
			p := d.generate(seed)
			for name, has := range applicationFeatures {
				if slices.ContainsFunc(p.Regions, func(r *Region) bool { return has(p, r, effectsOf(r.Body...)) }) {
					counts[name]++
				}
			}
		}
		for name := range applicationFeatures {
			if counts[name] < least {
				t.Errorf("only %d of %d programs in %s have %s", counts[name], programs, d.name, name)
			}
		}
	}
}
