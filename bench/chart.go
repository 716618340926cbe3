package main

import (
	"fmt"
	"math"
	"strings"
)

// The chart's layout, in pixels.
const (
	chartWidth, plotLeft, plotRight = 760, 250, 700
	plotTop, barPitch, shapeGap     = 76, 17, 8
)

// chart draws a bar for each kernel, from 1× to its speed over the peer. The scale is logarithmic, so
// that half the speed looks as large as twice the speed.
func chart(rows []row) string {
	mean := geometricMean(rows, openMP)
	low, high := -1.0, 1.0 // powers of two
	for _, r := range rows {
		power := math.Log2(r.speedOver(openMP))
		low, high = min(low, math.Floor(power)), max(high, math.Ceil(power))
	}
	x := func(speed float64) float64 {
		return plotLeft + (plotRight-plotLeft)*(math.Log2(speed)-low)/(high-low)
	}

	var bars strings.Builder
	bar := func(y int, speed float64, colour string) {
		left, right := min(x(1), x(speed)), max(x(1), x(speed))
		fmt.Fprintf(&bars, `<rect x="%.1f" y="%d" width="%.1f" height="12" fill="%s"/>`+"\n", left, y-10, right-left, colour)
		fmt.Fprintf(&bars, `<text x="%.1f" y="%d">%.2f×</text>`+"\n", right+5, y, speed)
	}
	colours := [languageCount]string{c: "#2b6cb0", fortran: "#dd8a2e"}
	y := plotTop
	for i, r := range rows {
		y += barPitch
		if i == 0 || r.shape != rows[i-1].shape {
			y += shapeGap
			fmt.Fprintf(&bars, `<text x="16" y="%d" font-weight="bold">%s</text>`+"\n", y, r.shape)
		}
		fmt.Fprintf(&bars, `<text x="110" y="%d">%s</text>`+"\n", y, r.name)
		bar(y, r.speedOver(openMP), colours[r.language])
	}
	y += barPitch + shapeGap
	fmt.Fprintf(&bars, `<text x="16" y="%d" font-weight="bold">geometric mean</text>`+"\n", y)
	bar(y, mean, "#444")
	bottom := y + shapeGap

	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="12" fill="#222">`+"\n", chartWidth, bottom+32)
	svg.WriteString(`<rect width="100%" height="100%" fill="white"/>` + "\n")
	svg.WriteString(`<text x="16" y="28" font-size="16" font-weight="bold">Gangway's speed over the fastest OpenMP build</text>` + "\n")
	svg.WriteString(`<text x="16" y="48">Right of 1× is faster. The scale is logarithmic.</text>` + "\n")
	for l, colour := range colours {
		left := plotRight - 100 + 45*l
		fmt.Fprintf(&svg, `<rect x="%d" y="38" width="12" height="12" fill="%s"/><text x="%d" y="48">%s</text>`+"\n", left, colour, left+17, languages[l].name)
	}
	for power := low; power <= high; power++ {
		speed, colour := math.Exp2(power), "#e2e2e2"
		if power == 0 {
			colour = "#222"
		}
		fmt.Fprintf(&svg, `<path d="M%.1f %dV%d" stroke="%s"/>`+"\n", x(speed), plotTop+shapeGap, bottom, colour)
		for _, y := range []int{plotTop, bottom + 16} {
			fmt.Fprintf(&svg, `<text x="%.1f" y="%d" text-anchor="middle">%g×</text>`+"\n", x(speed), y, speed)
		}
	}
	return svg.String() + bars.String() + "</svg>\n"
}
