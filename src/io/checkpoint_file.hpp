// The bytes of a checkpoint. docs/many-machines.md describes them.
#pragma once

#include <iosfwd>

#include "cover/checkpoint.hpp"

namespace quadrille::io {

/// Says which count a checkpoint belongs to, and how that stands.
struct CheckpointHead {
  std::uint64_t problem = 0;  ///< Its fingerprint.
  std::string shard;          ///< As in "2/8 by subtrees-1". Empty for a whole count.
  double seconds = 0;         ///< Of all the runs so far.
  std::optional<Count> total = {};
};

struct StoredCheckpoint {
  CheckpointHead head;
  cover::Saved saved;
};

/// Whether a file that begins so is a checkpoint, of any version.
bool begins_a_checkpoint(std::string_view start);

void write_checkpoint(std::ostream& stream, const CheckpointHead& head, const cover::Saved& saved);

/// Throws std::invalid_argument if the file is cut, damaged or of a later version.
StoredCheckpoint read_checkpoint(const std::string& path);

}  // namespace quadrille::io
