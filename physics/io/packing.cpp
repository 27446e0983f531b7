#include "physics/io/packing.h"

#include "physics/io/byte_codes.h"
#include "physics/io/file_bytes.h"
#include "physics/io/scene_writer.h"
#include "physics/io/value_reader.h"

#include <filesystem>
#include <map>
#include <set>

namespace polhode {
namespace {

constexpr std::size_t bundleNameLength = 16;

Json bundlesNamedIn(std::string_view text) {
    const std::string start = '"' + std::string(packedPrefix);
    std::set<std::string_view> bundles;
    for (auto at = text.find(start); at != std::string_view::npos; at = text.find(start, at + 1)) {
        const std::string_view rest = text.substr(at + 1, start.size() + bundleNameLength);
        if (rest.ends_with('/')) {
            bundles.insert(rest);
        }
    }
    Json packed = Json::object();
    for (const std::string_view bundle : bundles) {
        for (const std::string& path : filesInMemoryUnder(bundle)) {
            packed[path.substr(packedPrefix.size())] = toBase64(readFileBytes(path));
        }
    }
    return packed;
}

void unpackBundles(const Json& packed) {
    for (const auto& [name, text] : packed.items()) {
        try {
            expectJson(text.is_string(), "text in Base64", text);
            if (name.find('/') != bundleNameLength) {
                throw InputError("", "it is not the name of a packed file");
            }
            addPackedFile(name, fromBase64(text.get_ref<const std::string&>()));
        } catch (const InputError& error) {
            throw error.within(name);
        }
    }
}

} // namespace

std::string packBundle(std::span<const std::string> files) {
    const std::filesystem::path first = files.front();
    std::map<std::string, std::string> contents;
    std::string digests;
    for (const std::string& file : files) {
        // Leading "../" can be dropped, since `ModelSource` tries every suffix of a path.
        std::string name = std::filesystem::path(file)
                               .lexically_normal()
                               .lexically_relative(first.parent_path())
                               .generic_string();
        while (name.starts_with("../")) {
            name.erase(0, 3);
        }
        const std::string bytes = readFileBytes(file);
        if (contents.try_emplace(name, bytes).first->second != bytes) {
            throw InputError(files.front(),
                             "it reads two different files that are both called " + name);
        }
        digests += name + digestOf(bytes);
    }
    const std::string bundle = digestOf(digests).substr(0, bundleNameLength) + '/';
    for (auto& [name, bytes] : contents) {
        addPackedFile(bundle + name, std::move(bytes));
    }
    return std::string(packedPrefix) + bundle + first.filename().string();
}

std::string fileWithBundles(std::vector<std::string> entries) {
    std::string text = blockOf(entries, "{}", 0) + "\n";
    const Json bundles = bundlesNamedIn(text);
    if (bundles.empty()) {
        return text;
    }
    entries.push_back("\"packed\": " +
                      bundles.dump(-1, ' ', false, Json::error_handler_t::replace));
    return blockOf(entries, "{}", 0) + "\n";
}

void takeBundles(Json& file) {
    takeObject(file, "packed", unpackBundles);
}

} // namespace polhode
