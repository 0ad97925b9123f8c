// Compressed files, through libarchive.
#pragma once

#include <string>

#include "io/input.hpp"

namespace quadrille::io {

/// Unpacks gzip, bzip2, xz, zstd and a zip of one file, as it is read. Other bytes pass unchanged.
/// Faults are thrown as InputError, beginning with `name`.
ByteSource unpacked(std::string name, ByteSource source);

/// Throws InputError if this is a zip of several files, before any of them has been answered.
/// On a pipe, which cannot be read twice, unpacked() says so when it comes to the second.
void refuse_zip_of_many(const std::string& name, int descriptor);

}  // namespace quadrille::io
