package main

import (
	"encoding/xml"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func sampleReport() report {
	gcc, clang := compiler{path: "/bin/gcc", major: 12}, compiler{path: "/bin/clang-19", major: 19}
	gfortran, flang := compiler{path: "/bin/gfortran", major: 12}, compiler{path: "/bin/flang-new-19", major: 19}
	timed := func(r role, cc compiler, milliseconds float64, compiling time.Duration) timing {
		return timing{build: build{r, cc}, median: milliseconds / 1000, compiling: compiling}
	}
	return report{
		peers: [languageCount][]compiler{{gcc, clang}, {gfortran, flang}},
		rows: []row{
			{kernel{"a", "streams", c}, facts{bytes: 2e7}, []timing{
				timed(gangway, compiler{}, 2, 3*time.Second), timed(openMP, gcc, 4, 2*time.Second), timed(openMP, clang, 1, time.Second),
				timed(fastMath, gcc, 0.5, 0), timed(fastMath, clang, 1, 0), timed(openACC, gcc, 4, 0),
			}},
			{kernel{"b", "dense", fortran}, facts{flops: 1e8}, []timing{
				timed(gangway, compiler{}, 10, time.Second), timed(openMP, gfortran, 80, 0), timed(openMP, flang, 90, time.Second),
				timed(fastMath, gfortran, 40, 0), timed(openACC, gfortran, 80, 0),
			}},
		},
		limits:      limits{bytes: 40e9, flops: 100e9},
		regionCosts: []regionCost{{c, 50e-9, 20e-9}},
	}
}

func TestMarkdown(t *testing.T) {
	want := strings.ReplaceAll(`| Shape | Kernel | Language | Fastest peer | Peer (ms) | Gangway (ms) | Speed over peer | Over ~-ffast-math~ | Over GCC OpenACC |
|---|---|---|---|--:|--:|--:|--:|--:|
| streams | ~a~ | C | clang 19 | 1.00 | 2.00 | 0.50× | 0.25× | 2.00× |
| dense | ~b~ | Fortran | gfortran 12 | 80.00 | 10.00 | 8.00× | 4.00× | 8.00× |
| **Geometric mean** | of 2 |  |  |  |  | **2.00×** | **1.00×** | **4.00×** |
| **Least** |  |  |  |  |  | **0.50×** | **0.25×** | **2.00×** |

| Memory-bound kernel | Peer (GB/s) | Gangway (GB/s) | Share of the measured 40.0 GB/s |
|---|--:|--:|--:|
| ~a~ | 20.0 | 10.0 | 25% |

| Dense kernel | Peer (GFLOP/s) | Gangway (GFLOP/s) | Share of the measured 100.0 GFLOP/s |
|---|--:|--:|--:|
| ~b~ | 1.2 | 10.0 | 10% |

| Tiny region | Plain loop (ns) | Region (ns) | Extra (ns) |
|---|--:|--:|--:|
| C | 20 | 50 | 30 |

| Kernels built | GCC OpenMP (s) | Gangway (s) | Time over GCC's |
|---|--:|--:|--:|
| 1 in C | 2.0 | 3.0 | 1.50× |

The peers were gcc 12, clang 19, gfortran 12, flang 19.
`, "~", "`")
	if diff := cmp.Diff(want, sampleReport().markdown()); diff != "" {
		t.Error(diff)
	}
}

// The speeds are 0.5× and 8×, and their mean is 2×.
func TestChartBarsStartAtOneOnALogarithmicScale(t *testing.T) {
	var svg struct {
		Rects []struct {
			X     float64 `xml:"x,attr"`
			Width string  `xml:"width,attr"`
		} `xml:"rect"`
	}
	if err := xml.Unmarshal([]byte(chart(sampleReport().rows)), &svg); err != nil {
		t.Fatal(err)
	}
	const octave = (plotRight - plotLeft) / 4.0
	bars := svg.Rects[len(svg.Rects)-3:]
	for i, want := range []struct {
		x     float64
		width string
	}{{plotLeft, "112.5"}, {plotLeft + octave, "337.5"}, {plotLeft + octave, "112.5"}} {
		if math.Abs(bars[i].X-want.x) > 0.1 || bars[i].Width != want.width {
			t.Errorf("bar %d is %+v, want %+v", i, bars[i], want)
		}
	}
}
