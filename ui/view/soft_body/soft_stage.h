#pragma once

#include "physics/scene/things.h"
#include "ui/view/soft_body/skin.h"
#include "ui/view/stage/stage.h"

#include <optional>

namespace polhode::ui {

/// The solids and strokes of a scene's soft bodies. Their skins are made once for each mesh.
class SoftStage {
public:
    void addBodies(DrawList& list, const Frame& frame, const Camera& camera, const ViewTheme& theme,
                   std::span<const Id> selection, BodyView view = BodyView::Solid);

    /// The strain that is fully red, if the last picture showed any.
    std::optional<double> strainScale() const { return strainScale_; }

    bool showsAllStrain = false;

private:
    struct Actor {
        std::shared_ptr<const SoftMesh> mesh;
        std::unique_ptr<Skin> skin;
        std::shared_ptr<const Figure> ribbons; ///< made when first shown
    };

    Appearance appearanceOf(const SoftBody& body, BodyView view) const;
    void addBody(DrawList& list, const Frame& frame, std::size_t index, const Camera& camera,
                 const ViewTheme& theme, bool selected, BodyView view);
    void chooseStrainScale(const Frame& frame, BodyView view);

    FigureLibrary library_;
    std::shared_ptr<const Figure> bead_ = library_.figureOf(Shape(Sphere{1}));
    std::shared_ptr<const Scene> scene_;
    std::vector<Actor> actors_; ///< in the order of `Frame::softBodies`
    std::optional<double> strainScale_;
};

} // namespace polhode::ui
