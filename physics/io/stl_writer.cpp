#include "physics/io/stl_writer.h"

#include "physics/shapes/shapes.h"

#include <bit>
#include <ostream>

namespace polhode {
namespace {

/// A round part of 50 mm is then within 0.01 mm of its curve.
constexpr int printedSegments = 128;
constexpr std::size_t stlHeaderBytes = 80;
constexpr double millimetresInMetre = 1000;

template <class Word>
void writeLittleEndian(Word word, std::ostream& out) {
    for (std::size_t byte = 0; byte < sizeof(Word); ++byte) {
        out.put(static_cast<char>(word >> (8 * byte)));
    }
}

void writeStlVector(const Vec3& vector, std::ostream& out) {
    for (const double part : vector) {
        writeLittleEndian(std::bit_cast<std::uint32_t>(static_cast<float>(part)), out);
    }
}

} // namespace

void writeStl(const Shape& shape, std::ostream& out) {
    const TriangleMesh surface = tessellate(shape, printedSegments);
    const Vec3 foot(0, 0, surface.bounds().min().z());
    std::string header = "Polhode, in millimetres";
    header.resize(stlHeaderBytes, ' ');
    out << header;
    writeLittleEndian(static_cast<std::uint32_t>(surface.triangles.size()), out);
    for (const TriangleMesh::Triangle& triangle : surface.triangles) {
        const auto corner = [&](int i) -> Vec3 {
            return millimetresInMetre * (surface.vertices[triangle[i]].position - foot);
        };
        writeStlVector((corner(1) - corner(0)).cross(corner(2) - corner(0)).normalized(), out);
        for (int i = 0; i < 3; ++i) {
            writeStlVector(corner(i), out);
        }
        writeLittleEndian(std::uint16_t{0}, out); // no attributes
    }
}

} // namespace polhode
