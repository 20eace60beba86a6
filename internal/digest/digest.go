// Package digest is the hash by which Strata knows a source file or an artifact.
package digest

import (
	"crypto/sha256"
)

// Size is the length of a digest in bytes.
const Size = 32

// Digest identifies some bytes.
type Digest = [Size]byte

// Of returns the digest of data.
func Of(data []byte) Digest { return sha256.Sum256(data) }
