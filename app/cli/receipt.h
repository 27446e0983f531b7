#pragma once

#include "app/cli/shard.h"
#include "physics/scene/scene.h"

namespace polhode::cli {

/// A finished shard writes this beside its output file PART, as PART.receipt, so that a merge can
/// verify that file.
struct Receipt {
    Shard shard;
    std::string study; ///< a digest of all that its rows depend on
};

std::string receiptOf(const std::string& part);

/// `options` are those that change the rows.
std::string digestOfStudy(const Scene& scene, const std::string& sceneFile,
                          const std::vector<std::string>& options);

/// Deletes the receipt. Call it before a shard starts, so that stale output is not taken as
/// complete.
void withdrawReceipt(const std::string& part);
/// Call it once `part` is completely written.
void writeReceipt(const std::string& part, const Receipt& receipt);
/// Throws `InputError` if the receipt is missing, or does not match `text`, the contents of `part`.
Receipt readReceipt(const std::string& part, std::string_view text);

} // namespace polhode::cli
