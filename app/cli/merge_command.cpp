#include "app/cli/merge_command.h"

#include "app/cli/receipt.h"
#include "physics/core/error.h"
#include "physics/io/file_bytes.h"
#include "physics/io/table/records.h"

#include <fmt/format.h>

#include <map>
#include <ostream>

namespace polhode::cli {
namespace {

struct ShardOutput {
    std::string file;
    std::string text;
};

/// Keyed by shard number.
std::map<std::size_t, ShardOutput> readParts(const std::vector<std::string>& files) {
    std::map<std::size_t, ShardOutput> parts;
    Receipt first;
    for (const std::string& file : files) {
        std::string text = readFileBytes(file);
        const Receipt receipt = readReceipt(file, text);
        first = parts.empty() ? receipt : first;
        if (receipt.study != first.study || receipt.shard.count != first.shard.count) {
            throw InputError(file, "it is of another study than " + files.front() +
                                       ": the scene, the options or the program differ");
        }
        const auto [place, isNew] = parts.try_emplace(receipt.shard.number, file, std::move(text));
        if (!isNew) {
            throw InputError(file, "it is the same part as " + place->second.file);
        }
    }
    for (std::size_t number = 1; number <= first.shard.count; ++number) {
        if (!parts.contains(number)) {
            throw InputError("merge",
                             fmt::format("part {} of {} is missing", number, first.shard.count));
        }
    }
    return parts;
}

} // namespace

void mergeCommand(const std::vector<std::string>& files, std::ostream& out) {
    const std::map<std::size_t, ShardOutput> parts = readParts(files);
    std::vector<RecordReader> readers;
    for (const auto& [number, part] : parts) {
        const std::optional<TableRecord> header = readers.emplace_back(part.text).next();
        if (number == 1 && header) {
            out << header->text << '\n';
        }
    }
    std::size_t turn = 0;
    while (const std::optional<TableRecord> row = readers[turn++ % readers.size()].next()) {
        out << row->text << '\n';
    }
}

} // namespace polhode::cli
