#include "physics/core/variants.h"
#include "physics/io/scene_file.h"
#include "physics/run/simulation/simulation.h"
#include "physics/scene/things.h"
#include "physics/scene/validate.h"
#include "tests/support/crowds.h"
#include "tests/support/property/property.h"
#include "ui/things/joints/joints.h"
#include "ui/things/shapes/shapes.h"
#include "ui/things/things.h"

namespace polhode::ui {

/// These go through the lists, so a new shape or joint is tested as soon as it is listed.
class DescriptionsTest : public QObject {
    Q_OBJECT

    static constexpr double size = 0.1;

    /// A model is left out, since it needs a file.
    static std::vector<Shape> starters() {
        std::vector<Shape> shapes;
        for (const Shape& type : oneOfEach<Shape>()) {
            if (!std::holds_alternative<Mesh>(type)) {
                shapes.push_back(starterShape(type, size, Sphere{size / 2}));
            }
        }
        return shapes;
    }

    static Scene hungBy(const JointType& type) {
        Scene scene;
        const Id bob = test::addBody(scene, Box{Vec3::Constant(size)}, {0.3, 0, -0.4}).id;
        Joint& joint = test::addJoint(scene, type, bob);
        fitJoint(joint, {{0.3, 0, -0.4},
                         Vec3::Zero(),
                         Quat::Identity(),
                         Vec3::UnitY(),
                         Vec3::UnitX(),
                         2 * size,
                         size,
                         1,
                         0,
                         false});
        return scene;
    }

private Q_SLOTS:
    void everyShapeStartsValidAndIsSavedWhole() {
        for (const Shape& shape : starters()) {
            Scene scene;
            test::addScenery(scene, shape);
            validate(scene);
            QVERIFY(parseScene(formatScene(scene)).bodies.at(0).shape == shape);
            QVERIFY(!badgePathOf(shape).isEmpty());
            QVERIFY(!collidersOf(shape).empty());
        }
    }

    void aShapesMassMeshReachAndRaysAgree() {
        for (const Shape& shape : starters()) {
            if (isMassless(shape)) {
                QCOMPARE(unitMassProperties(shape).mass, 0.0);
                continue;
            }
            const TriangleMesh mesh = tessellate(shape, 96);
            double volume = 0;
            for (const auto& [a, b, c] : mesh.triangles) {
                volume += mesh.vertices[a].position.dot(
                              mesh.vertices[b].position.cross(mesh.vertices[c].position)) /
                          6;
            }
            VERIFY_NEAR(volume / unitMassProperties(shape).mass, 1, 0.005);
            VERIFY_NO_FAULT(test::faultInCases(5, [&](test::Dice& dice) {
                const Vec3 way = dice.direction();
                const auto along = [&](const TriangleMesh::Vertex& vertex) {
                    return vertex.position.dot(way);
                };
                EXPECT_NEAR(farthestOf(mesh.vertices, along), reachAlong(shape, way), size / 500);
                const auto hit = castRay({unitMassProperties(shape).center + way, -way}, shape);
                EXPECT(hit && hit->normal.dot(way) > 0);
            }));
        }
    }

    void anEvenStretchScalesTheVolumeByItsCube() {
        for (Shape shape : starters()) {
            const double before = unitMassProperties(shape).mass;
            stretchShape(shape, Vec3::Constant(2));
            VERIFY_NEAR(unitMassProperties(shape).mass, 8 * before, 1e-12);
        }
    }

    void everyJointIsSavedDrawnAndKeepsItsBooks() {
        for (const JointType& type : oneOfEach<JointType>()) {
            if (std::holds_alternative<Gear>(type)) {
                continue;
            } // it holds joints, and hangs nothing
            const Scene scene = hungBy(type);
            validate(scene);
            QVERIFY(parseScene(formatScene(scene)).joints.at(0).type == scene.joints[0].type);
            const Frame frame = Simulation(scene).sample(0.3);
            VERIFY_NEAR(frame.world.residual(), 0, 1e-4);
            QVERIFY(frame.joints.at(0).force > 0);
            QVERIFY(!marksOf(frame, Camera()).at(0).pieces.empty());
            QVERIFY(!badgePathOf(type).isEmpty());
        }
    }

    void copyingAndDeletingFollowReferences() {
        Scene scene = hungBy(Rod{});
        const Id bob = scene.bodies[0].id;
        const Id other = test::addBody(scene, Sphere{size}, {1, 0, 0}).id;
        test::addJoint(scene, Rope{}, bob, other);
        scene.forces.push_back({nextId(scene), "push", bob});

        Scene copies = extractThings(scene, std::vector{bob});
        QCOMPARE(idsIn(copies).size(), 3U); // the rope holds a body that stays behind
        auto next = static_cast<std::uint32_t>(nextId(scene));
        renumberThings(copies, [&] { return Id{next++}; });
        addThings(scene, copies);
        validate(scene);
        QCOMPARE(scene.forces.back().name, "push 2");
        QVERIFY(scene.forces.back().body == scene.bodies.back().id);

        removeThings(scene, {bob});
        QCOMPARE(idsIn(scene).size(), 4U);
    }
};

POLHODE_TEST(DescriptionsTest);

} // namespace polhode::ui

#include "descriptions_test.moc"
