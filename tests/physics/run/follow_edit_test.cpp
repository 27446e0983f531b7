#include "physics/io/setting.h"
#include "physics/run/simulation/simulation.h"
#include "physics/scene/edit/follow_edit.h"
#include "physics/scene/edit/supports.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

namespace polhode {

class FollowEditTest : public QObject {
    Q_OBJECT

    static Scene edited(const Scene& before, const std::function<void(Scene&)>& change) {
        Scene after = before;
        change(after);
        followEdit(before, after);
        return after;
    }

    static Id hang(Scene& scene, JointType type, const Vec3& position, Id from) {
        const Id bob = test::addBody(scene, Sphere{0.01}, position).id;
        scene.joints.push_back({.id = nextId(scene),
                                .name = uniqueName(scene, "rod"),
                                .type = std::move(type),
                                .a = bob,
                                .b = from});
        return bob;
    }

    static double miss(const Scene& scene, std::size_t body, const Vec3& wanted) {
        return (scene.bodies[body].pose.position - wanted).norm();
    }

private Q_SLOTS:

    void aRodThatIsSetShorterTakesWhatHangsFromIt() {
        Scene scene;
        hang(scene, Rod{}, {0.6, 0, -1.8}, hang(scene, Rod{}, {0.6, 0, -0.8}, Id::World));
        applySettings(scene, std::vector<std::string>{"rod.length=50 cm"}, "");
        VERIFY_NEAR(miss(scene, 0, {0.3, 0, -0.4}), 0, 1e-12);
        VERIFY_NEAR(miss(scene, 1, {0.3, 0, -1.4}), 0, 1e-12);
    }

    void onlyATautRopeLetsItsEndDown() {
        Scene scene;
        hang(scene, Rope{}, {0, 0, -1}, Id::World);
        const auto withLength = [&](double length) {
            return edited(scene, [=](Scene& s) { s.joints[0].length = length; });
        };
        VERIFY_NEAR(miss(withLength(2), 0, {0, 0, -2}), 0, 1e-12);
        scene.joints[0].length = 1.5;
        VERIFY_NEAR(miss(withLength(2), 0, {0, 0, -1}), 0, 0);
        VERIFY_NEAR(miss(withLength(0.5), 0, {0, 0, -0.5}), 0, 1e-12);
    }

    void aClosedLoopIsLeftAlone() {
        Scene scene;
        const Id bob = hang(scene, Rod{}, {1, 0, -1}, Id::World);
        scene.joints.push_back({.id = nextId(scene),
                                .name = "other",
                                .type = Rod{},
                                .a = bob,
                                .anchorB = Vec3(2, 0, 0)});
        VERIFY_NEAR(miss(edited(scene, [](Scene& s) { s.joints[0].length = 1; }), 0, {1, 0, -1}), 0,
                    0);
    }

    void aTallerBoxStandsOnTheFloorAndLiftsItsLoad() {
        Scene scene;
        test::addScenery(scene, Plane{});
        test::addBody(scene, Sphere{0.1}, {0, 0, 1.1});
        test::addBody(scene, Box{{1, 1, 1}}, {0, 0, 0.5});
        test::addBody(scene, Sphere{0.1}, {3, 0, 2});
        const Scene after = edited(scene, [](Scene& s) {
            s.bodies[2].shape = Box{{1, 1, 3}};
            s.bodies[3].shape = Sphere{0.2};
        });
        VERIFY_NEAR(miss(after, 2, {0, 0, 1.5}), 0, 1e-12);
        VERIFY_NEAR(miss(after, 1, {0, 0, 3.1}), 0, 1e-12);
        VERIFY_NEAR(miss(after, 3, {3, 0, 2}), 0, 0);
    }

    void aLoadRidesItsRampAndSlidesAsTheTextbookSays() {
        const Material smooth{.friction = 0};
        Scene scene;
        test::addScenery(scene, Box{{8, 1, 0.2}}, {0, 0, -0.1}, smooth);
        test::addBody(scene, Box{{0.2, 0.2, 0.1}}, {-2, 0, 0.05}, smooth);
        const Scene after = edited(scene, [](Scene& s) {
            s.bodies[0].pose.orientation = turnAbout(Vec3::UnitY(), pi / 6);
        });
        VERIFY_NEAR(supportsIn(after)[1].value().gap, 0, 1e-12);
        VERIFY_NEAR(Simulation(after).sample(0.5).bodies[1].velocity.norm(), 9.81 / 2 * 0.5, 1e-5);
    }

    void aBodyThatTheEditPlacedStaysThere() {
        Scene scene;
        test::addScenery(scene, Plane{});
        test::addBody(scene, Sphere{0.1}, {0, 0, 0.1});
        const Scene after = edited(scene, [](Scene& s) {
            s.bodies[1].shape = Sphere{0.2};
            s.bodies[1].pose.position.z() = 1;
        });
        VERIFY_NEAR(miss(after, 1, {0, 0, 1}), 0, 0);
    }
};

POLHODE_TEST(FollowEditTest);

} // namespace polhode

#include "follow_edit_test.moc"
