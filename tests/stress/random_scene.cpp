#include "tests/stress/random_scene.h"

#include "physics/core/variants.h"
#include "physics/geometry/tessellate.h"
#include "physics/scene/joint/as_placed.h"
#include "tests/support/crowds.h"
#include "tests/support/deformables.h"
#include "tests/support/models.h"
#include "tests/support/random_shapes.h"

#include <numeric>

namespace polhode::test {
namespace {

/// Each thing starts in a cell of its own, in two levels of 3 x 3 above the scenery.
constexpr double cellSide = 0.2;
constexpr int cellCount = 18;
constexpr double sceneryHeight = 0.1;

/// Two seeds in seven have concave models. The others, which include all that once found a fault,
/// draw nothing for them, and so keep their scenes.
bool hasConcaveModels(unsigned seed) {
    return seed % 7 == 3 || seed % 7 == 5;
}

// Each draw has a statement of its own, since compilers differ in the order of arguments.
class SceneMaker {
public:
    explicit SceneMaker(unsigned seed)
        : dice_(seed), withModels_(hasConcaveModels(seed)), cells_(cellCount) {
        std::iota(cells_.begin(), cells_.end(), 0);
        scene_.world.seed = seed;
    }

    Scene make() {
        chooseWorld();
        addScenery(scene_, Plane{}, Vec3::Zero(), material());
        addObstacle();
        const bool withSoftBodies = chance(0.3);
        for (std::size_t count = 1 + dice_.below(5); count > 0; --count) {
            if (!scene_.world.planar && chance(0.12)) {
                addSpinningTop();
            } else {
                addSolid();
            }
        }
        if (withSoftBodies) {
            addSoftBody();
            if (!cells_.empty() && chance(0.3)) {
                addSoftBody();
            }
        }
        for (std::size_t count = chance(0.5) ? 1 + dice_.below(3) : 0; count > 0; --count) {
            addAnyJoint();
        }
        return std::move(scene_);
    }

private:
    bool chance(double share) { return dice_.between(0, 1) < share; }

    /// Even on a logarithmic scale.
    double orderBetween(double low, double high) {
        return low * std::pow(high / low, dice_.between(0, 1));
    }

    Vec3 inWorld(Vec3 vector) const {
        vector.y() *= scene_.world.planar ? 0 : 1;
        return vector;
    }

    Vec3 freeCell() {
        const auto place = cells_.begin() + static_cast<int>(dice_.below(cells_.size()));
        const int cell = *place;
        cells_.erase(place);
        const int row = cell / 3 % 3;
        const int level = cell / 9;
        return cellSide * Vec3(cell % 3 - 1, row - 1, level + 0.5) + Vec3(0, 0, sceneryHeight);
    }

    Vec3 throwFrom(const Vec3& position) {
        const Vec3 stray = dice_.vector(-0.5, 0.5);
        return inWorld(stray - orderBetween(0.5, 15) * position);
    }

    Material material() {
        Material made;
        made.friction = chance(0.15) ? 0 : dice_.between(0.05, 1.2);
        made.restitution = chance(0.1) ? 1 : dice_.between(0, 0.8);
        made.rollingFriction = chance(0.2) ? 1e-3 : 0;
        made.patchRadius = chance(0.2) ? 1e-3 : 0;
        return made;
    }

    void chooseWorld() {
        World& world = scene_.world;
        world.planar = chance(0.15);
        world.accuracy = chance(0.25) ? Accuracy::Fast : Accuracy::Standard;
        world.airDensity = chance(0.3) ? 1.2 : 0;
        world.wind = inWorld(dice_.vector(-3, 3));
        std::erase_if(cells_, [&](int cell) { return world.planar && cell / 3 % 3 != 1; });
    }

    void addObstacle() {
        const Box slab{{0.3, 0.3, 0.04}};
        const Lathe tray{{{0, 0}, {0.25, 0}, {0.3, 0.06}, {0.28, 0.06}, {0.2, 0.02}, {0, 0.01}}};
        const std::array<Shape, 5> shapes{
            Bowl{.radius = 0.4, .depth = 0.06, .wall = 0.03, .exits = {{1, 0.6}}}, slab,
            Segment{{-0.3, 0, 0.02}, {0.3, 0, 0.08}},
            meshOf(withModels_ ? tessellate(tray, 24) : tessellate(slab, 12)), Cone{0.2, 0.08}};
        if (const std::size_t kind = dice_.below(2 * shapes.size()); kind < shapes.size()) {
            Body& obstacle = addScenery(scene_, shapes.at(kind), Vec3::Zero(), material());
            if (!scene_.world.planar && chance(0.15)) {
                obstacle.rigidbody = {.motion = Motion::Kinematic, .angularVelocity = {0, 0, 3}};
            }
        }
    }

    Shape anyShape() {
        if (withModels_ && chance(0.6)) {
            return randomConcaveModel(dice_.below(concaveModelKinds), dice_);
        }
        const std::size_t kind = dice_.below(solidKinds + 1);
        const Shape solid = randomSolid(kind, dice_);
        return kind < solidKinds ? solid : meshOf(tessellate(Cone{0.03, 0.05}, 12));
    }

    void addSolid() {
        const Shape shape = anyShape();
        const Vec3 position = freeCell();
        Body& body = addBody(scene_, shape, position, material());
        body.pose.orientation = dice_.orientation();
        body.rigidbody->density = orderBetween(200, 8000);
        body.rigidbody->velocity = throwFrom(position);
        body.rigidbody->angularVelocity = dice_.vector(-20, 20);
        holdable_.emplace_back(body.id, position);
    }

    void addSpinningTop() {
        const double spin = dice_.between(-900, 900);
        Top& top = addTop(scene_, spin, dice_.between(0, 0.5));
        top.driver.tip = static_cast<Tip>(dice_.below(3));
        top.position = freeCell();
        top.velocity = throwFrom(top.position);
    }

    void addSoftBody() {
        const int nodes = 3 + static_cast<int>(dice_.below(5));
        const std::array<std::pair<SoftForm, double>, 3> forms{
            {{Cloth{{0.12, 0.1}, {nodes, 6}, chance(0.3)}, 100},
             {SoftRing{0.05, 2 * nodes}, 200},
             {Lattice{{0.08, 0.06, 0.06}, {nodes / 2 + 1, 3, 3}}, 2e4}}};
        const auto& [form, stiffness] = forms.at(dice_.below(forms.size()));
        const Vec3 position = freeCell();
        const double mass = orderBetween(0.02, 0.2);
        SoftBody& body =
            addDeformable(scene_, form, position, mass, stiffness * orderBetween(0.5, 5));
        body.pose.orientation = scene_.world.planar ? Quat::Identity() : dice_.orientation();
        body.material = material();
        body.pinned = chance(0.25) ? PinPattern::Top : PinPattern::None;
        body.velocity = throwFrom(position);
    }

    /// A tree, since a random loop of joints could be one that nothing can satisfy.
    void addAnyJoint() {
        if (holdable_.empty()) {
            return;
        }
        const auto [a, place] = holdable_.back();
        holdable_.pop_back();
        const std::size_t other = dice_.below(holdable_.size() + 1);
        const Id b = other < holdable_.size() ? holdable_[other].first : Id::World;
        std::vector<JointType> types;
        std::ranges::copy_if(oneOfEach<JointType>(), std::back_inserter(types),
                             [](const JointType& type) { return hasAnchorOnB({.type = type}); });
        Joint& joint = addJoint(scene_, types.at(dice_.below(types.size())), a, b);
        joint.anchorA = dice_.vector(-0.02, 0.02);
        if (hasLength(joint) && b == Id::World) {
            joint.anchorB = place + inWorld(dice_.vector(0.05, 0.3));
        }
        if (auto* pulley = std::get_if<Pulley>(&joint.type)) {
            *pulley = {place + Vec3(0, 0, 0.4), {0, 0, 1}};
        } else if (auto* spring = std::get_if<Spring>(&joint.type)) {
            spring->stiffness = orderBetween(1, 1000);
            spring->damping = chance(0.5) ? 0.1 : 0;
        } else if (auto* hinge = std::get_if<Hinge>(&joint.type)) {
            drawAxis(*hinge);
        } else if (auto* slider = std::get_if<Slider>(&joint.type)) {
            drawAxis(*slider);
        }
    }

    template <AxisMotion Freedom>
    void drawAxis(AxisJoint<Freedom>& type) {
        type.axis = dice_.vector(-1, 1);
        type.limits = chance(0.5) ? std::optional(Vec2(-0.1, 0.3)) : std::nullopt;
        type.motor = chance(0.3) ? std::optional(Motor{1, 0.05}) : std::nullopt;
    }

    Dice dice_;
    bool withModels_;
    std::vector<int> cells_;
    std::vector<std::pair<Id, Vec3>> holdable_;
    Scene scene_;
};

} // namespace

Scene randomScene(unsigned seed) {
    return SceneMaker(seed).make();
}

} // namespace polhode::test
