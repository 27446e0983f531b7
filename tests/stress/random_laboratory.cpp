#include "tests/stress/random_laboratory.h"

#include "physics/scene/formula/formulas.h"
#include "physics/scene/things.h"
#include "tests/stress/random_scene.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>

namespace polhode::test {

namespace {

class LaboratoryMaker {
public:
    explicit LaboratoryMaker(unsigned seed) : scene_(randomScene(seed)), dice_(seed + 1) {}

    Scene make() {
        for (Body& body : scene_.bodies) {
            if (body.rigidbody && body.rigidbody->motion == Motion::Dynamic &&
                massProperties(body).mass > 0) {
                free_.push_back(body.id);
                body.rigidbody->charge =
                    chance(0.3) ? dice_.between(-1e-7, 1e-7) * std::sqrt(massProperties(body).mass)
                                : 0;
                body.rigidbody->liftCoefficient = chance(0.3) ? 1 : 0;
            }
        }
        for (Joint& joint : scene_.joints) {
            joint.strength = chance(0.4) ? dice_.between(0.5, 20) : infinity;
            if (auto* hinge = std::get_if<Hinge>(&joint.type)) {
                hinge->stiffness = dice_.between(0, 0.01);
            }
        }
        addFields();
        if (!free_.empty() && chance(0.5)) {
            addDrive();
        }
        if (!free_.empty() && chance(0.3)) {
            addTrack();
        }
        if (free_.size() > 1 && chance(0.4)) {
            addGears();
        }
        settleFormulas(scene_);
        return std::move(scene_);
    }

private:
    bool chance(double share) { return dice_.between(0, 1) < share; }

    /// A body that no joint holds yet, or else the world.
    Id takeUnheld() {
        for (const Id id : free_) {
            if (std::ranges::none_of(scene_.joints, [id](const Joint& joint) {
                    return joint.a == id || joint.b == id;
                })) {
                return id;
            }
        }
        return Id::World;
    }

    void addFields() {
        scene_.world.gravitation = chance(0.3) ? 1e-3 : 0;
        scene_.world.magneticField.y() = chance(0.3) ? 1e6 : 0;
        if (chance(0.5)) {
            const double depth = dice_.between(0.05, 0.5);
            const double width = dice_.between(0.2, 3);
            scene_.fluids.push_back({nextId(scene_),
                                     "pool",
                                     {0, 0, depth},
                                     {width, width, depth},
                                     dice_.between(100, 1500),
                                     chance(0.5) ? 0.1 : 0});
        }
        if (chance(0.3)) {
            setFormula(scene_, {Id::World, "wind", 0, "=3*sin(7*t)"});
        }
    }

    void addDrive() {
        Body& body = *findById(scene_.bodies, free_.back());
        body.name = "driven";
        scene_.forces.push_back({nextId(scene_), "drive", body.id});
        const double rate = dice_.between(1, 300);
        setFormula(scene_, {scene_.forces.back().id, "force", 0,
                            fmt::format("=driven.rigidbody.mass*(5*cos({}*t) - "
                                        "20*driven.position.x - 2*sign(driven.velocity.x))",
                                        rate)});
    }

    void addTrack() {
        if (const Id id = takeUnheld(); id != Id::World) {
            Track track{.friction = chance(0.5) ? 0.2 : 0};
            track.turns = chance(0.5);
            track.ends = chance(0.5) ? TrackEnds::Fly : TrackEnds::Stop;
            for (int i = 0; i < 5; ++i) {
                track.path.emplace_back(startOf(scene_, id)->pose.position +
                                        Vec3(0.1 * i, 0, 0.01 * i * (i - 4)));
            }
            scene_.joints.push_back({nextId(scene_), "wire", track, id});
        }
    }

    void addGears() {
        std::vector<Id> axles;
        for (Id id = takeUnheld(); id != Id::World && axles.size() < 2; id = takeUnheld()) {
            const Vec3 axis = startOf(scene_, id)->pose.orientation.conjugate() * Vec3::UnitY();
            scene_.joints.push_back(
                {axles.emplace_back(nextId(scene_)), uniqueName(scene_, "axle"), Hinge{axis}, id});
        }
        if (axles.size() == 2) {
            scene_.joints.push_back(
                {nextId(scene_), "gears", Gear{dice_.between(-3, -0.3)}, axles[0], axles[1]});
        }
    }

    Scene scene_;
    Dice dice_;
    std::vector<Id> free_;
};

} // namespace

Scene randomLaboratory(unsigned seed) {
    return LaboratoryMaker(seed).make();
}

} // namespace polhode::test
