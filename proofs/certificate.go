package proofs

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/thetakit/thetakit/source"
)

// formatVersion is the version of the certificate files that this package writes.
const formatVersion = 1

// Kind names the question that a certificate answers. It is the name of the command.
type Kind string

// Certificate is a claim with its evidence. Each kind is a struct with the JSON fields "claim" and "evidence".
type Certificate interface {
	Kind() Kind
	// Statement is the claim in words.
	Statement() string
	// Check returns nil if the evidence proves the claim, and otherwise the step that fails.
	// If limits.Stopped is true of the error, the check did not finish.
	Check(ctx context.Context) error
}

// envelope is the outer layer of a file.
type envelope struct {
	Format   int             `json:"format"`
	Kind     Kind            `json:"kind"`
	Claim    json.RawMessage `json:"claim"`
	Evidence json.RawMessage `json:"evidence"`
}

const envelopeFields = 4

// Marshal returns the text of a certificate file. The claim comes first, indented for people to read.
func Marshal(c Certificate) ([]byte, error) {
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(c); err != nil {
		return nil, err
	}
	var parts envelope
	if err := json.Unmarshal(body.Bytes(), &parts); err != nil {
		return nil, err
	}
	var file bytes.Buffer
	fmt.Fprintf(&file, "{\n  \"format\": %d,\n  \"kind\": %q,\n  \"claim\": ", formatVersion, c.Kind())
	if err := json.Indent(&file, parts.Claim, "  ", "  "); err != nil {
		return nil, err
	}
	fmt.Fprintf(&file, ",\n  \"evidence\": %s\n}\n", parts.Evidence)
	return file.Bytes(), nil
}

// Parse reads the text of a certificate file. An error means that it is not a certificate;
// whether it proves its claim is up to Check.
func Parse(name, text string) (Certificate, error) {
	file := source.New(name, text)
	var outer envelope
	if err := json.Unmarshal([]byte(file.Text), &outer); err != nil {
		return nil, notCertificate(file, err)
	}
	if outer.Format == 0 || outer.Claim == nil || outer.Evidence == nil {
		return nil, notCertificate(file, errors.New(`it needs the fields "format", "kind", "claim" and "evidence"`))
	}
	if outer.Format != formatVersion {
		return nil, fmt.Errorf("%s: the certificate has format %d, and this version of theta reads format %d", name, outer.Format, formatVersion)
	}
	c := blank(outer.Kind)
	if c == nil {
		return nil, notCertificate(file, fmt.Errorf("unknown kind %.40q", outer.Kind))
	}
	fields, err := distinctFields(file.Text)
	if err == nil && len(fields) > envelopeFields {
		err = fmt.Errorf("it has the fields %.200q, and not just format, kind, claim and evidence", fields)
	}
	if err == nil {
		_, err = distinctFields(string(outer.Claim))
	}
	if err == nil && outer.Kind == KindClasses {
		err = distinctClassFields(outer.Claim)
	}
	if err == nil {
		// A field that is not understood could change what a reader takes the claim to say.
		decoder := json.NewDecoder(strings.NewReader(fmt.Sprintf(`{"claim":%s,"evidence":%s}`, outer.Claim, outer.Evidence)))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(c)
	}
	if err != nil {
		return nil, notCertificate(file, err)
	}
	return c, nil
}

// blank returns an empty certificate of a kind, or nil if there is no such kind.
func blank(kind Kind) Certificate {
	switch kind {
	case kindDimension:
		return new(Dimension)
	case kindDecomposition:
		return new(Decomposition)
	case kindCheck:
		return new(Membership)
	case kindEquivalence:
		return new(Equivalence)
	}
	return blankClauseCertificate(kind)
}

// distinctFields returns the fields of an object. It refuses one that is given twice, in any case:
// a reader may see only the first, and the decoder would take the last.
func distinctFields(object string) (fields []string, err error) {
	decoder := json.NewDecoder(strings.NewReader(object))
	if open, err := decoder.Token(); err != nil || open != json.Delim('{') {
		return nil, errors.New("the claim is not an object")
	}
	seen := map[string]bool{}
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		field := strings.ToLower(strings.ToUpper(fmt.Sprint(token)))
		if seen[field] {
			return nil, fmt.Errorf("it has the field %.40q twice", field)
		}
		fields, seen[field] = append(fields, field), true
		if err := decoder.Decode(new(json.RawMessage)); err != nil {
			return nil, err
		}
	}
	return fields, nil
}

func notCertificate(file *source.File, err error) error {
	if syntax := new(json.SyntaxError); errors.As(err, &syntax) {
		return file.Errorf(int(syntax.Offset)-1, "not a certificate, or one that is cut short or garbled: %v", err)
	}
	return fmt.Errorf("%s: not a certificate: %s", file.Name, strings.TrimPrefix(err.Error(), "json: "))
}
