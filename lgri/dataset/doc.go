// Package dataset loads the data sets of inductive logic programming as their authors wrote them:
// a Popper folder, Aleph's .b, .f and .n files, one file with modes and example/2,3 facts, or plain files of clauses.
//
// [Load] reads a [Set], and [Set.Task] turns it into the question that lgri.Generalize answers.
// Unless a [Choice] says otherwise, the task has the limits of the data set's own system: the depth of
// Aleph or GILPS, or the part size that Popper's max_vars leaves.
// Whatever is read but not applied is listed in [Set.Notices].
package dataset
