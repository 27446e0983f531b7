#include "physics/core/limits.h"
#include "physics/dynamics/model/body_models.h"
#include "physics/run/simulation/simulation.h"
#include "tests/support/input_error.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

#include <functional>

namespace polhode::test {

/// Copies of a body share one model, and nothing shows it.
class BodyModelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void copiesShareAModelWhereverTheyAreAndHoweverTheyMove() {
        Scene scene;
        Dice dice(1);
        const std::array<Shape, 3> shapes{Box{{0.1, 0.2, 0.3}}, Sphere{0.1}, Cylinder{0.1, 0.2}};
        for (std::size_t i = 0; i < 30; ++i) {
            Body& body = addBody(scene, shapes[i % shapes.size()], dice.vector(-9, 9));
            body.pose.orientation = dice.orientation();
            body.rigidbody = {.velocity = dice.vector(-1, 1),
                              .angularVelocity = dice.vector(-1, 1)};
        }
        const BodyModels models(scene, scene.world);
        QCOMPARE(models.kinds().size(), shapes.size());
        for (int i = 0; i < std::ssize(scene.bodies); ++i) {
            QCOMPARE(models[i].mass, massProperties(scene.bodies[i]).mass);
            QCOMPARE(models.indexOf(scene.bodies[i].id), i);
            QVERIFY(models.idOf(i) == scene.bodies[i].id);
        }
    }

    void anyPhysicalDifferenceGivesAModelOfItsOwn() {
        const std::vector<std::function<void(Body&)>> changes{
            [](Body& body) { body.shape = Box{{0.1, 0.2, 0.31}}; },
            [](Body& body) { body.collider = Sphere{0.1}; },
            [](Body& body) { body.collides = false; },
            [](Body& body) { body.material.friction = 0.123; },
            [](Body& body) { body.rigidbody.reset(); },
            [](Body& body) { body.rigidbody = {.mass = 2}; },
            [](Body& body) { body.rigidbody = {.centerOfMass = Vec3(0.01, 0, 0)}; },
            [](Body& body) { body.rigidbody = {.spinDrag = 1}; },
            [](Body& body) { body.rigidbody = {.charge = 1e-6}; }};
        for (const auto& change : changes) {
            Scene scene;
            addBody(scene, Box{{0.1, 0.2, 0.3}}, Vec3::Zero());
            change(addBody(scene, Box{{0.1, 0.2, 0.3}}, Vec3::UnitX()));
            QCOMPARE(BodyModels(scene, scene.world).kinds().size(), 2U);
        }
    }

    void everyCopyCountsTowardsTheLimitOnPieces() {
        Scene scene;
        Body bowl = addScenery(scene, Bowl{.radius = 0.1, .depth = 0.03, .wall = 0.05});
        const std::size_t room =
            mostPiecesInScene / BodyModels(scene, scene.world)[0].pieces.size();
        scene.bodies.resize(room, bowl);
        QCOMPARE(BodyModels(scene, scene.world).size(), room);
        bowl.name = "last";
        scene.bodies.push_back(bowl);
        const QString error = inputErrorOf([&] { BodyModels(scene, scene.world).size(); });
        QVERIFY2(error.startsWith("last") && error.contains("pieces"), qPrintable(error));
    }

    // Only pieces that touch each other share a patch of friction.
    void aPlankOnTwoLikeTrestlesMovesAsOnUnlikeOnes() {
        const auto spunOn = [](double secondLength) {
            Scene scene;
            addScenery(scene, Box{{0.02, 0.5, 0.1}}, {-0.3, 0, -0.05});
            addScenery(scene, Box{{0.02, secondLength, 0.1}}, {0.3, 0, -0.05});
            addBody(scene, Box{{1, 0.05, 0.02}}, {0, 0, 0.01}).rigidbody = {
                .angularVelocity = {0, 0, 3}};
            return Simulation(scene).sample(0.1).bodies.back().angularVelocity.z();
        };
        VERIFY_NEAR(spunOn(0.5), spunOn(0.51), 1e-6);
    }
};

POLHODE_TEST(BodyModelsTest);

} // namespace polhode::test

#include "body_models_test.moc"
