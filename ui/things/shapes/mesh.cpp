#include "ui/document/colors.h"
#include "ui/things/shapes/shape_look.h"

namespace polhode::ui {

namespace {

/// A colour given to the body stands in for the model's colours, but not for its textures.
void addModelPiece(BodyPainter& painter, const ModelPiece& part, double scale, const Pose& pose) {
    const MeshPiece& piece = part.piece();
    Solid& solid = painter.place({.figure = painter.library.figureOf(part),
                                  .scale = Vec3::Constant(scale),
                                  .twoSided = true},
                                 pose);
    if (piece.color && !painter.body.appearance.wireframe &&
        (piece.texture || !painter.body.appearance.color)) {
        const Eigen::Vector3f rgb = piece.color->cast<float>();
        solid.color = withOpacity(QColor::fromRgbF(rgb.x(), rgb.y(), rgb.z()), piece.opacity);
        solid.texture = piece.texture;
        solid.vertexColors = piece.painted;
        solid.finish = piece.texture ? matte : solid.finish;
    }
}

class MeshLook final : public ShapeLook<Mesh> {
public:
    QPainterPath badge() const override {
        return polygonPath({{8, 1}, {15, 6}, {12, 14}, {4, 14}, {1, 6}});
    }

    Mesh starter(double size, const Shape& /*before*/) const override {
        return {"example:crate.obj", size};
    }

    void addSolids(const Mesh& mesh, const Pose& pose, BodyPainter& painter) const override {
        for (std::size_t i = 0; mesh.data && i < mesh.data->pieces.size(); ++i) {
            addModelPiece(painter, {mesh.data, i}, mesh.scale, pose);
        }
    }

    /// A model may be hollow, and its convex outline would then mislead.
    std::vector<Polyline> edges(const Mesh& /*mesh*/, const Quat& /*orientation*/,
                                bool /*marked*/) const override {
        return {};
    }
};

} // namespace

const ShapeLook<Mesh>& lookOfShape(Tag<Mesh> /*type*/) {
    static const MeshLook look;
    return look;
}

} // namespace polhode::ui
