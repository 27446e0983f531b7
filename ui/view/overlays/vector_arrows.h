#pragma once

#include "ui/document/display_units.h"
#include "ui/drawing/sketch.h"
#include "ui/view/overlays/arrow_scales.h"

#include <optional>

namespace polhode::ui {

// Okabe and Ito's colours, which colour-blind eyes tell apart, darkened to carry white text.
inline constexpr QRgb momentumRgb = 0xb2548a;
inline constexpr QRgb contactRgb = 0xd55e00;

struct ArrowLook {
    const char* name;
    QRgb color;
};

/// Adds the arrows of bodies' vectors to a sketch.
class VectorArrows {
public:
    VectorArrows(Sketch& sketch, const Frame& frame, const Camera& camera,
                 const ArrowScales& scales, const DisplayUnits& units)
        : sketch_(sketch), frame_(frame), camera_(camera), scales_(scales), units_(units) {}

    void velocity(const BodySample& body);
    void acceleration(const BodySample& body);
    void angularMomentum(const BodySample& body);
    void forces(const BodySample& body);
    /// By Newton's second law, which holds too in a scene that is too crowded to list its forces.
    void netForce(const BodySample& body);

    bool labelled = true;
    std::optional<Quat> axes; ///< to resolve each arrow along

private:
    struct VectorStyle {
        ArrowLook look;
        Dimension dimension;
        double scale;
    };

    void force(const BodySample& body, const Vec3& point, const Vec3& value, const ArrowLook& look);
    bool isSeen(const Vec3& from, const Vec3& along) const;
    void vector(const BodySample& body, const Vec3& from, const Vec3& value,
                const VectorStyle& style);

    Sketch& sketch_;
    const Frame& frame_;
    const Camera& camera_;
    ArrowScales scales_;
    const DisplayUnits& units_;
};

} // namespace polhode::ui
