#include "physics/io/model_checks.h"

#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/core/text.h"

#include <fmt/format.h>

#include <cstdint>
#include <cstring>
#include <sstream>

namespace polhode {

void checkTriangleCount(std::size_t count) {
    if (count > mostModelTriangles) {
        throw InputError("",
                         fmt::format("a model may have {} triangles at most", mostModelTriangles));
    }
}

// Count the faces first, since Assimp needs about 100 times a short line's size in memory.
void refuseLargeObj(std::string_view text) {
    std::size_t corners = 0;
    bool ofFace = false;
    char last = '\n';
    for (const char c : text) {
        ofFace = last == '\n' || last == '\r' ? c == 'f' || c == 'l' || c == 'p' : ofFace;
        corners += ofFace && (last == ' ' || last == '\t') && c > ' ' ? 1 : 0;
        last = c;
    }
    checkTriangleCount(corners / 3);
}

// Assimp never returns from a PLY header that has no end, and makes up the lines that a text PLY
// lacks.
void refuseShortPly(const std::string& bytes) {
    std::istringstream text(bytes);
    std::size_t promised = 0;
    bool isText = false;
    std::string line;
    while (std::getline(text >> std::ws, line) && !line.starts_with("end_header")) {
        std::string keyword;
        std::string name;
        std::size_t count = 0;
        std::istringstream(line) >> keyword >> name >> count;
        isText = isText || (keyword == "format" && name == "ascii");
        count = keyword == "element" ? count : 0;
        checkTriangleCount(name == "face" ? count : count / 3);
        promised += count;
    }
    while (isText && promised > 0 && std::getline(text >> std::ws, line)) {
        --promised;
    }
    if (!text) {
        throw InputError("", "it is cut short, or is not a PLY file");
    }
}

// Assimp accepts a truncated STL. The model would then have a hole, and get the mass of its hull.
void refuseShortStl(std::string_view bytes) {
    constexpr std::size_t headerBytes = 84;
    constexpr std::size_t facetBytes = 50;
    std::uint32_t facets = 0;
    if (bytes.size() >= headerBytes) {
        std::memcpy(&facets, bytes.data() + headerBytes - sizeof facets, sizeof facets);
    }
    constexpr std::size_t tailBytes = 4096;
    const std::string tail =
        inLowerCase(bytes.substr(bytes.size() - std::min(bytes.size(), tailBytes)));
    const std::size_t end = tail.rfind("endsolid");
    const bool ends =
        end != std::string::npos && tail.find("outer", tail.find('\n', end)) == std::string::npos;
    if (bytes.size() != headerBytes + facetBytes * facets && !ends) {
        throw InputError("", "it is cut short, or is not an STL file");
    }
}

} // namespace polhode
