#include "physics/io/model_mending.h"

#include "physics/core/text.h"

#include <algorithm>

namespace polhode {
namespace {

/// Calls `write(line, mended)` for each line, without the blanks that it starts with.
template <class Write>
std::string byLines(std::string_view text, Write write) {
    std::string mended;
    mended.reserve(text.size());
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1) + 1;
        const std::string_view line = text.substr(0, end);
        write(line.substr(std::min(line.find_first_not_of(" \t"), end)), mended);
        text.remove_prefix(end);
    }
    return mended;
}

/// Assimp does not read ".1" as a number, and does not expect a comment after a number.
void writeObjLine(std::string_view line, std::string& mended) {
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '#' && (line[0] == 'v' || line[0] == 'f')) {
            mended += '\n';
            return;
        }
        if (line[0] == 'v' && line[i] == '.' && (line[i - 1] == ' ' || line[i - 1] == '\t')) {
            mended += '0';
        }
        mended += line[i];
    }
}

/// Assimp crashes on a texture that comes before any material, and fails on "Kd spectral" and "Kd
/// xyz".
std::string mendedMtl(std::string_view text) {
    bool inMaterial = false;
    return byLines(text, [&](std::string_view line, std::string& mended) {
        inMaterial = inMaterial || line.starts_with("newmtl");
        const bool spectral =
            line.starts_with('K') && line.find_first_of("sx", 2) != std::string_view::npos;
        mended += inMaterial && !spectral ? line : "";
    });
}

/// If a binary PLY's data starts with a line feed, Assimp takes that byte for part of the header,
/// in a way that differs between its versions. So the data is made to start with an edge of one
/// zero byte, which Assimp ignores.
std::string mendedPly(std::string bytes) {
    const std::size_t end = bytes.find("\nend_header");
    const std::size_t lineEnd = end != std::string::npos ? bytes.find('\n', end + 1) : end;
    const std::size_t firstElement = bytes.find("\nelement");
    if (lineEnd != std::string::npos && firstElement < end && bytes.find("format binary") < end &&
        bytes[lineEnd + 1] == '\n') {
        bytes.insert(lineEnd + 1, 1, '\0');
        bytes.insert(firstElement + 1, "element edge 1\nproperty uchar padding\n");
    }
    return bytes;
}

} // namespace

std::string mendedForAssimp(const std::string& name, std::string bytes) {
    const std::string lower = inLowerCase(name);
    // Assimp would treat a byte-order mark as part of the first line, and drop that line.
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    bytes.erase(0, bytes.starts_with(mark) ? mark.size() : 0);
    if (lower.ends_with(".ply")) {
        return mendedPly(std::move(bytes));
    }
    if (lower.ends_with(".obj")) {
        return byLines(bytes, writeObjLine);
    }
    return lower.ends_with(".mtl") ? mendedMtl(bytes) : std::move(bytes);
}

} // namespace polhode
