// Package driver runs gangcc, gangfc and gangway as users do, over each host compiler.
package driver
