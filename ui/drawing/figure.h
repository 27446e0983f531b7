#pragma once

#include "physics/geometry/mesh_data.h"
#include "physics/geometry/profile.h"
#include "physics/geometry/triangle_mesh.h"
#include "physics/shapes/shapes.h"

#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace polhode::ui {

struct BowlWall {
    Bowl bowl;
    bool operator==(const BowlWall&) const = default;
};

/// The part of a model that has one material.
struct ModelPiece {
    std::shared_ptr<const MeshData> model;
    std::size_t index = 0;
    bool operator==(const ModelPiece&) const = default;

    const MeshPiece& piece() const { return model->pieces[index]; }
};

/// The triangles and wires of a surface whose vertices are given anew for each picture.
struct LiveMesh {
    std::vector<TriangleMesh::Triangle> triangles;
    std::vector<std::array<std::uint32_t, 2>> wires;
    bool operator==(const LiveMesh&) const = default;
};

/// As solid.vert reads it.
struct LiveVertex {
    Eigen::Vector3f position = Eigen::Vector3f::Zero();
    Eigen::Vector3f normal = Eigen::Vector3f::Zero();
    Eigen::Vector3f outward = Eigen::Vector3f::Zero();
    Eigen::Vector3f color = Eigen::Vector3f::Ones();
    Eigen::Vector2f texture = Eigen::Vector2f::Zero();
};

struct LiveVertices {
    std::vector<LiveVertex> all;
    Bounds bounds;
};

/// A surface that can be tessellated to any fineness. Solids that share one are drawn together.
class Figure {
public:
    using Form = std::variant<Shape, Profile, BowlWall, ModelPiece, LiveMesh>;

    explicit Figure(Form form);

    const Form& form() const { return form_; }
    const Bounds& bounds() const { return bounds_; }
    /// Whether its mesh depends on the number of segments.
    bool isCurved() const;
    TriangleMesh mesh(int segments) const;

private:
    Form form_;
    Bounds bounds_;
};

/// Gives one figure for equal forms, for as long as something holds it.
class FigureLibrary {
public:
    std::shared_ptr<const Figure> figureOf(const Figure::Form& form);
    /// Stands for a picture file, which is read when it is first drawn. Null if there is none.
    std::shared_ptr<const Picture> pictureOf(const std::string& file);

private:
    std::map<std::string, std::shared_ptr<const Picture>> pictures_;
    std::vector<std::weak_ptr<const Figure>> figures_;
};

} // namespace polhode::ui
