#include "physics/run/simulation/simulation.h"
#include "tests/support/crowds.h"
#include "tests/support/test.h"

namespace polhode::test {

/// Friction must not know how a flat floor is cut up, or a flat body.
class SeamsTest : public QObject {
    Q_OBJECT

    /// Flush tiles of this side under a metre square, whose tops are at z = 0.
    static void addTiles(Scene& scene, double side, double turn) {
        const int half = static_cast<int>(0.5 / side) + 1;
        const Quat orientation = turnAbout(Vec3::UnitZ(), turn);
        Compound floor;
        for (int i = -half; i <= half; ++i) {
            for (int j = -half; j <= half; ++j) {
                floor.parts.push_back({Box{{side, side, 0.1}}, {Vec3(side * i, side * j, -0.05)}});
            }
        }
        addScenery(scene, floor).pose.orientation = orientation;
    }

    static BodySample slid(Scene scene, const Shape& shape, const Vec3& velocity, double spin) {
        addBody(scene, shape, {-0.11, 0.013, 0.02}).rigidbody = {.velocity = velocity,
                                                                 .angularVelocity = {0, 0, spin}};
        return Simulation(scene).sample(0.25).bodies.back();
    }

private Q_SLOTS:
    void tilesActAsAPlane() {
        Scene plane;
        addScenery(plane, Plane{});
        Dice dice(4);
        for (int trial = 0; trial < 8; ++trial) {
            const Shape shape =
                trial % 2 == 0 ? Shape(Box{{0.12, 0.08, 0.04}}) : Cylinder{0.06, 0.04};
            Scene tiled;
            const double side = dice.between(0.04, 0.2);
            addTiles(tiled, side, dice.between(0, 1));
            const Vec3 velocity = trial % 4 < 2 ? Vec3(1.5, 0.4, 0) : Vec3::Zero();
            const double spin = trial < 2 ? 0 : 40;
            const BodySample wanted = slid(plane, shape, velocity, spin);
            const BodySample found = slid(tiled, shape, velocity, spin);
            VERIFY_NEAR((found.centerOfMass - wanted.centerOfMass).norm(), 0, 1e-6);
            VERIFY_NEAR(found.angularVelocity.z(), wanted.angularVelocity.z(), 1e-3);
        }
    }

    void aSlabOfCubesSpinsDownAsOneBox() {
        Scene plane;
        addScenery(plane, Plane{});
        Compound slab;
        for (int i = 0; i < 12; ++i) {
            const int row = i / 4;
            slab.parts.push_back(
                {Box{Vec3::Constant(0.04)}, {0.04 * Vec3(i % 4 - 1.5, row - 1, 0)}});
        }
        VERIFY_NEAR(slid(plane, slab, Vec3::Zero(), 40).angularVelocity.z(),
                    slid(plane, Box{{0.16, 0.12, 0.04}}, Vec3::Zero(), 40).angularVelocity.z(),
                    1e-3);
    }

    void feetThatStandApartRubApart() {
        Scene plane;
        addScenery(plane, Plane{});
        Compound stool;
        for (const Vec3& place :
             {Vec3(0.1, 0, 0), Vec3(0, 0.1, 0), Vec3(-0.1, 0, 0), Vec3(0, -0.1, 0)}) {
            stool.parts.push_back({Box{{0.002, 0.002, 0.04}}, {place}});
        }
        VERIFY_NEAR(slid(plane, stool, Vec3::Zero(), 40).angularVelocity.z(),
                    40 - 0.25 * 0.5 * 9.81 / 0.1, 0.05);
    }

    void eachSlabReportsItsShareOfTheLoad() {
        Scene scene;
        addScenery(scene, Box{{1, 1, 0.1}}, {-0.5, 0, -0.05});
        addScenery(scene, Box{{1, 1, 0.1}}, {0.5, 0, -0.05});
        addBody(scene, Box{{0.2, 0.1, 0.1}}, {0, 0, 0.05}).rigidbody->mass = 2;
        Simulation run(scene);
        run.sample(0.1);
        const Frame frame = run.sample(0.2);
        VERIFY_NEAR(frame.bodies[0].normalForce, 9.81, 1e-3);
        VERIFY_NEAR(frame.bodies[1].normalForce, 9.81, 1e-3);
    }
};

POLHODE_TEST(SeamsTest);

} // namespace polhode::test

#include "seams_test.moc"
