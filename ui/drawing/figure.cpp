#include "ui/drawing/figure.h"

#include "physics/core/variants.h"
#include "physics/geometry/tessellate.h"
#include "physics/io/file_bytes.h"
#include "physics/shapes/shapes.h"

#include <utility>

namespace polhode::ui {

Figure::Figure(Form form)
    : form_(std::move(form)),
      bounds_(std::visit(
          Overloaded{[](const BowlWall& wall) { return boundsOf(wall.bowl); },
                     [](const ModelPiece& part) { return part.piece().surface.bounds(); },
                     [](const LiveMesh&) { return Bounds(); },
                     [](const Shape& shape) { return boundsOf(shape); },
                     [](const Profile& profile) { return boundsOf(profile); }},
          form_)) {}

bool Figure::isCurved() const {
    return std::visit(
        Overloaded{[](const Shape& shape) { return polhode::isCurved(shape); },
                   [](const Profile&) { return true; }, [](const BowlWall&) { return true; },
                   [](const ModelPiece&) { return false; }, [](const LiveMesh&) { return false; }},
        form_);
}

TriangleMesh Figure::mesh(int segments) const {
    return std::visit(
        Overloaded{[&](const BowlWall& wall) { return tessellateWall(wall.bowl, segments); },
                   [](const ModelPiece& part) {
                       TriangleMesh surface = part.piece().surface;
                       surface.wireTriangles();
                       return surface;
                   },
                   [](const LiveMesh& topology) {
                       return TriangleMesh{{}, topology.triangles, topology.wires};
                   },
                   [&](const Shape& shape) { return tessellate(shape, segments); },
                   [&](const Profile& profile) { return tessellate(profile, segments); }},
        form_);
}

std::shared_ptr<const Figure> FigureLibrary::figureOf(const Figure::Form& form) {
    for (const auto& known : figures_) {
        if (auto figure = known.lock(); figure && figure->form() == form) {
            return figure;
        }
    }
    std::erase_if(figures_, [](const auto& known) { return known.expired(); });
    auto figure = std::make_shared<const Figure>(form);
    figures_.push_back(figure);
    return figure;
}

std::shared_ptr<const Picture> FigureLibrary::pictureOf(const std::string& file) {
    if (file.empty()) {
        return nullptr;
    }
    auto& picture = pictures_[file];
    if (!picture && isFile(file)) {
        picture = std::make_shared<const Picture>(Picture{file});
    }
    return picture;
}

} // namespace polhode::ui
