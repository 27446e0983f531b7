#include "app/cli/receipt.h"

#include "physics/core/error.h"
#include "physics/io/atomic_file.h"
#include "physics/io/byte_codes.h"
#include "physics/io/file_bytes.h"
#include "physics/io/scene_assets.h"
#include "physics/io/scene_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <filesystem>

namespace polhode::cli {
std::string receiptOf(const std::string& part) {
    return part + ".receipt";
}

std::string digestOfStudy(const Scene& scene, const std::string& sceneFile,
                          const std::vector<std::string>& options) {
    std::string all = fmt::format("{}\n{}\n{}", POLHODE_VERSION, fmt::join(options, "\n"),
                                  formatScene(withPathsFrom(scene, sceneFile)));
    for (const std::string& file : assetFiles(scene)) {
        all += isFile(file) ? digestOf(readFileBytes(file)) : "missing";
    }
    return digestOf(all);
}

void withdrawReceipt(const std::string& part) {
    std::error_code absent;
    std::filesystem::remove(receiptOf(part), absent);
}

void writeReceipt(const std::string& part, const Receipt& receipt) {
    AtomicFile file(receiptOf(part));
    file.stream() << nlohmann::json{{"part", receipt.shard.number},
                                    {"of", receipt.shard.count},
                                    {"study", receipt.study},
                                    {"rows", digestOf(readFileBytes(part))}}
                  << '\n';
    file.commit();
}

Receipt readReceipt(const std::string& part, std::string_view text) {
    if (!isFile(receiptOf(part))) {
        throw InputError(part,
                         fmt::format("its shard has not finished, or {} was not copied with it",
                                     receiptOf(part)));
    }
    try {
        const nlohmann::json json = nlohmann::json::parse(readFileBytes(receiptOf(part)));
        if (json.at("rows") != digestOf(text)) {
            throw InputError(part, "it is not what its shard wrote");
        }
        return {parseShard(json.at("part").dump() + '/' + json.at("of").dump()), json.at("study")};
    } catch (const nlohmann::json::exception&) {
        throw InputError(receiptOf(part), "it is not a shard's receipt");
    }
}

} // namespace polhode::cli
