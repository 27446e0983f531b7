#pragma once

#include "app/cli/shard.h"
#include "physics/scene/scene.h"

namespace polhode::cli {

/// What a finished shard leaves beside its part, as PART.receipt, so that a merge can trust it.
struct Receipt {
    Shard shard;
    std::string study; ///< a digest of all that its rows depend on
};

std::string receiptOf(const std::string& part);

/// `options` are those that change the rows.
std::string digestOfStudy(const Scene& scene, const std::string& sceneFile,
                          const std::vector<std::string>& options);

/// Before a shard starts, so that what an earlier one left cannot pass for its work.
void withdrawReceipt(const std::string& part);
/// Once the part is whole.
void writeReceipt(const std::string& part, const Receipt& receipt);
/// Throws `InputError` if there is none, or it is not of this text.
Receipt readReceipt(const std::string& part, std::string_view text);

} // namespace polhode::cli
