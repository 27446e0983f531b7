#include "physics/io/scene_file.h"
#include "physics/scene/things.h"
#include "tests/support/runs.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"
#include "ui/document/document.h"
#include "ui/document/editing/start_from_here.h"
#include "ui/document/run.h"

#include <QUndoStack>

#include <array>

namespace polhode::ui {

namespace {

/// Does to a document whatever the dice say, and mostly does not wait for the run.
class RandomUser {
public:
    RandomUser(Document& document, unsigned seed) : document_(document), dice_(seed) {}

    void act() {
        const std::size_t choice = dice_.below(10);
        if (choice < 4) {
            edit();
        } else if (choice < 6) {
            travel();
        } else {
            workTheRun();
        }
    }

private:
    static constexpr std::size_t mostBodies = 8;

    Body& anyBody(Scene& scene) { return scene.bodies[dice_.below(scene.bodies.size())]; }

    void addBody(Scene& scene) {
        const Id id = document_.freshId();
        const Shape shape = dice_.below(2) == 0 ? Shape(Sphere{0.05}) : Shape(Box{{0.1, 0.1, 0.1}});
        test::addBody(scene, shape, dice_.vector(0.1, 0.8)).id = id;
    }

    void addJoint(Scene& scene) {
        const std::vector<JointType> types{Rod{}, Rope{}, Spring{20}, BallJoint{}, Hinge{}};
        const Joint joint{.id = document_.freshId(),
                          .name = uniqueName(scene, "joint"),
                          .type = types[dice_.below(types.size())],
                          .a = anyBody(scene).id,
                          .b = dice_.below(2) == 0 ? Id::World : anyBody(scene).id};

        scene.joints.push_back(joint);
    }

    void change(Scene& scene) {
        Body& body = anyBody(scene);
        switch (dice_.below(6)) {
        case 0:
            body.material.friction = dice_.between(-0.1, 1); // sometimes refused
            break;
        case 1:
            body.name = uniqueName(scene, "renamed");
            break;
        case 2:
            body.pose.position.x() = dice_.between(-1, 1);
            break;
        case 3:
            body.rigidbody = Rigidbody{.mass = dice_.between(0.1, 2)};
            break;
        case 4:
            scene.world.gravity.z() = dice_.between(-10, 0);
            break;
        default:
            removeThings(scene, {scene.joints.empty() ? body.id : scene.joints.front().id});
        }
    }

    void edit() {
        const std::size_t choice = dice_.below(8);
        if (choice == 0 && dice_.below(4) == 0) {
            startFromHere(document_);
            return;
        }
        document_.edit("Edit", [&](Scene& scene) {
            if (scene.bodies.empty() || (choice < 2 && scene.bodies.size() < mostBodies)) {
                addBody(scene);
            } else if (choice == 2) {
                removeThings(scene, {anyBody(scene).id});
            } else if (choice == 3) {
                addJoint(scene);
            } else {
                change(scene);
            }
        });
    }

    void travel() {
        if (dice_.below(3) == 0) {
            document_.undoStack().redo();
        } else {
            document_.undoStack().undo();
        }
    }

    void workTheRun() {
        Run& run = document_.run();
        const std::size_t choice = dice_.below(16);
        const std::vector<BodySample> bodies = run.frame()->bodies;
        if (choice < 5) {
            run.runTo(run.frame()->time + dice_.between(0, 0.15));
        } else if (choice < 9) {
            run.seek(dice_.between(0, 1) * run.reach().end);
        } else if (choice < 11) {
            run.play();
        } else if (choice == 11) {
            run.stepBack();
        } else if (choice == 12) {
            run.keep();
        } else if (choice == 13 || bodies.empty()) {
            run.reset();
        } else {
            run.send(SetMotion{.id = bodies[dice_.below(bodies.size())].id,
                               .velocity = dice_.vector(-1, 1)});
        }
    }

    Document& document_;
    test::Dice dice_;
};

} // namespace

class RandomUseTest : public QObject {
    Q_OBJECT

    static bool hasEachSampleOnce(const Run& run) {
        double index = 0;
        const auto& samples = run.recording().samples();
        for (const Frame& sample : samples) {
            if (sample.time != index / samplesPerSecond) {
                return false;
            }
            ++index;
        }
        return samples.back().time <= run.reach().end && index / samplesPerSecond > run.reach().end;
    }

private Q_SLOTS:
    void undoingThousandsOfRandomActionsGivesTheFirstFile() {
        Document document;
        document.load(test::ballAndBrick());
        Run& run = document.run();
        const std::string firstFile = formatScene(document.scene());
        const auto settle = [&] { return test::eventually([&] { return run.isIdle(); }); };
        RandomUser user(document, 11);
        double simulated = 0;
        for (int action = 1; action <= 4000; ++action) {
            user.act();
            if (action % 25 == 0) {
                run.runTo(run.frame()->time + 0.12);
                QVERIFY(settle());
                simulated += run.reach().end;
                QVERIFY(run.hasStopped() || hasEachSampleOnce(run));
                QVERIFY(run.hasStopped() || run.isInThePast() ||
                        *run.frame()->scene == document.scene());
            }
        }
        QVERIFY(simulated > 10);
        QVERIFY(document.undoStack().index() > 200);
        document.undoStack().setIndex(0);
        QCOMPARE(formatScene(document.scene()), firstFile);

        run.reset();
        run.runTo(0.2);
        QVERIFY(settle());
        QVERIFY(test::areSamplesOf(run.recording().samples(), test::ballAndBrick()));
    }
};

POLHODE_TEST(RandomUseTest);

} // namespace polhode::ui

#include "random_use_test.moc"
