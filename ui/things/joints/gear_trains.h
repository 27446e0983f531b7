#pragma once

#include "physics/scene/frame/frame.h"

#include <map>
#include <vector>

namespace polhode::ui {

/// A gear joint as it is now, by the two hinges or sliders that it couples.
struct Gearing {
    enum class Form {
        Wheels, ///< two that mesh
        Rack,   ///< `a` is the pinion, whichever of the two leads
        Belt,
        Link, ///< two sliders, or two hinges on one line
    };

    Gearing(const Frame& frame, const Joint& gear);

    const JointSample* a;
    const JointSample* b;
    double ratio; ///< b's angle or travel for each unit of a's
    Form form = Form::Link;
};

/// The unit vector from an axle towards a point, at right angles to the axle.
Vec3 spokeOf(const JointSample& axle, const Vec3& point);
/// The unit vector from a pinion's axle to where it meets its rack.
Vec3 spokeToRack(const Gearing& rack);

struct ToothedWheel {
    const JointSample* axle = nullptr;
    double radius = 0; ///< of its pitch circle (m)
    double pitch = 0;  ///< from tooth to tooth, along that (m)
    int teeth = 0;
    Vec3 crest = Vec3::UnitX(); ///< the unit vector to the middle of one tooth

    /// How many teeth have turned past a spoke, apart from a whole number.
    double teethPast(const Vec3& spoke) const;
};

/// The toothed wheels of a frame's gears and racks. A wheel that meshes with several others has one
/// set of teeth, so all the wheels of a train share a pitch, and each is set to fit its neighbour.
class GearTrains {
public:
    explicit GearTrains(const Frame& frame);

    /// Two for wheels that mesh, the pinion for a rack, and otherwise none.
    std::vector<ToothedWheel> wheelsOf(Id gear) const;

private:
    struct Contact {
        std::size_t wheel;
        double ratio;
    };
    struct Node {
        ToothedWheel wheel;
        double widestPitch = infinity; ///< that leaves it enough teeth
        std::vector<Contact> contacts;
    };

    std::size_t wheelOn(const JointSample& axle, double radius, double fewestTeeth);
    void cutTrainOf(std::size_t first);

    std::vector<Node> nodes_;
    std::multimap<Id, std::size_t> byAxle_;
    std::map<Id, std::vector<std::size_t>> byGear_;
};

} // namespace polhode::ui
