#include "physics/io/scene_assets.h"
#include "physics/io/scene_file.h"
#include "physics/io/setting.h"
#include "physics/scene/property_path.h"
#include "physics/scene/soft_body/soft_mesh.h"
#include "physics/scene/soft_body/soft_nodes.h"
#include "physics/scene/validate.h"
#include "tests/physics/io/every_key.h"
#include "tests/support/input_error.h"
#include "tests/support/test.h"

#include <set>

namespace polhode {

class SoftBodyFileTest : public QObject {
    Q_OBJECT

    using Numbers = std::vector<int>;

    static Scene sceneAfter(std::initializer_list<std::string_view> settings) {
        Scene scene = test::sceneWithEveryKey();
        for (const std::string_view setting : settings) {
            applySetting(scene, setting);
        }
        validate(scene);
        return scene;
    }

private Q_SLOTS:
    void readsEachForm() {
        const Scene scene = sceneAfter({});
        const SoftBody& flag = scene.softBodies.at(0);
        QVERIFY(flag.form == SoftForm(Cloth{{1, 0.6}, {5, 4}, true, 1, 0.25}));
        QCOMPARE(flag.stiffness, 300.0);
        QVERIFY(flag.pinned == Pins(Numbers{0, 15}) && flag.appearance.strain);
        QVERIFY(getProperty(scene, flag.id, "material.static_friction") == Value(0.7));
        QVERIFY(scene.softBodies.at(1).form == SoftForm(SoftRing{0.2, 12}));
        QVERIFY(scene.softBodies.at(1).pinned == Pins(PinPattern::Top));
        QCOMPARE(scene.softBodies.at(2).stiffness, 20'000.0);
    }

    void refusals_data() {
        QTest::addColumn<QString>("setting");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* setting, const char* message) {
            QTest::newRow(setting) << QString(setting) << QString(message);
        };
        row("flag.nodes=[1, 4]", "flag.nodes: must each be at least 2, not 1");
        row("flag.nodes.z=2.5", "flag.nodes.z: must be whole numbers, not 2.5");
        row("flag.nodes.y=3", "flag.nodes.y: nodes has no part \"y\"");
        row("flag.nodes=[300, 300]", "90000 nodes, and a soft body may have at most 70000");
        row("flag.nodes=[4294967298, 2]", "flag.nodes: a soft body may have at most 70000 nodes");
        row("jelly.nodes=[65536, 65536, 65536]", "that makes 281474976710656 nodes");
        row("jelly.nodes=[1, 1, 1]", "jelly.nodes: a soft body needs at least 2 nodes in all");
        row("wheel.nodes=2", "wheel.nodes: expected from 3 to 69999, not 2");
        row("flag.size.z=0", "flag.size: must be above 0");
        row("flag.mass=0", "flag.mass: must be above 0");
        row("flag.thickness=0", "flag.thickness: must be above 0");
        row("flag.stiffness=-1", "flag.stiffness: must be above 0");
        row("flag.stiffness=1 kPa", "\"kPa\" does not convert to N/m");
        row("jelly.stiffness=1 N/m", "\"N/m\" does not convert to Pa");
        row("flag.damping_ratio=11", "flag.damping_ratio: must be from 0 to 10, not 11");
        row("flag.pinned=[20]", "flag.pinned: there is no node 20; they count from 0 to 19");
        row("flag.pinned=[4294967296]", "flag.pinned: expected a node's number");
        row("flag.pinned=corner", "did you mean \"corners\"?");
        row("flag.cuts=[[0, 20]]", "flag.cuts: there is no node 20");
        row("flag.cuts=[[4, 5]]", "flag.cuts: no spring joins nodes 4 and 5");
        row("flag.cuts=[0, 1]", "flag.cuts: expected a pair of node numbers, not 0");
        row("flag.node_positions=[[0, 0, 0]]", "one for each of the 20 nodes, not 1");
        row("flag.node_velocities=[[0, 0, 0]]", "flag.node_velocities: needs one for each");
        row("wheel.inextensible=true", "unknown key for type \"ring\"");
        row("ball.appearance.strain=true", "ball.appearance.strain: unknown key");
        row("flag.bending_stiffness=-1", "flag.bending_stiffness: must be at least 0");
        row("hinge.a=flag", "hinge.type: a point of the soft body \"flag\" has no orientation");
        row("push.body=jelly", "push.frame: the soft body \"jelly\" has no one orientation");
    }

    void refusals() {
        QFETCH(const QString, setting);
        QFETCH(const QString, message);
        const QString error = test::inputErrorOf([&] { sceneAfter({setting.toStdString()}); });
        QVERIFY2(error.contains(message), qPrintable(error));
    }

    void aSceneHasItsOwnLimit() {
        QCOMPARE(test::inputErrorOf([] {
                     sceneAfter({"flag.nodes=[350, 200]", "wheel.nodes=69999",
                                 "jelly.nodes=[40, 40, 40]"});
                 }),
                 "soft_bodies: they have 204000 nodes in all, and a scene may have at most 200000");
    }

    void aCutIsAllowedWhereTheMeshHasASpring() {
        for (const SoftForm& form :
             std::vector<SoftForm>{Cloth{{1, 1}, {2, 4}}, SoftRing{1, 3}, SoftRing{1, 7},
                                   Lattice{{1, 1, 1}, {3, 2, 4}}, Lattice{{1, 1, 1}, {1, 4, 1}}}) {
            std::set<NodePair> springs;
            for (const SoftSpring& s : meshOf({.form = form, .mass = 1, .stiffness = 1}).springs) {
                springs.insert({s.a, s.b});
                springs.insert({s.b, s.a});
            }
            const int count = static_cast<int>(nodeCount(form));
            for (int i = 0; i < count * count; ++i) {
                const NodePair pair{i / count, i % count};
                QCOMPARE(springJoins(form, pair), springs.contains(pair));
            }
        }
    }

    void otherNodesKeepThePinsAndReportTheRest() {
        const Scene scene = sceneAfter({"flag.nodes.x=9", "flag.nodes.z=10", "jelly.nodes.z=3"});
        QVERIFY(scene.softBodies[0].pinned == Pins(Numbers{0, 81}));
        QVERIFY(scene.softBodies[0].cuts.empty() && scene.softBodies[2].nodePositions.empty());
        QCOMPARE(lossesWithNodes(sceneAfter({}), scene).size(), 2U);
        QVERIFY(sceneAfter({"flag.nodes.x=5", "jelly.type=lattice"}) == sceneAfter({}));
        QVERIFY(sceneAfter({"wheel.pinned=[3, 11, 12]", "wheel.nodes=4"}).softBodies[1].pinned ==
                Pins(Numbers{0, 1, 4}));
    }

    void anotherTypeKeepsTheSizeAndTheFrequency() {
        const auto frequency = [](const SoftBody& body) {
            return 2 * body.dampingRatio / meshOf(body).damperTime;
        };
        const double before = frequency(sceneAfter({}).softBodies[0]);
        for (const char* setting : {"flag.type=ring", "flag.type=lattice"}) {
            // The stiffness is rounded to two digits, so by at most 5%, and its root by half that.
            VERIFY_NEAR(frequency(sceneAfter({setting}).softBodies[0]), before, 0.025 * before);
        }
        QVERIFY(sceneAfter({"flag.type=ring"}).softBodies[0].form == SoftForm(SoftRing{0.5, 24}));
    }

    void aListAndAPatternReplaceEachOther() {
        QVERIFY(sceneAfter({"flag.pinned=top"}).softBodies[0].pinned == Pins(PinPattern::Top));
        const Scene listed = sceneAfter({"wheel.pinned=[]"});
        QVERIFY(listed.softBodies[1].pinned == Pins(Numbers{}));
        QVERIFY(parseScene(formatScene(listed)) == listed);
    }

    void aTextureMovesWithTheScene() {
        const Scene scene = sceneAfter({"flag.appearance.texture=/no/such/folder/flag.png"});
        QCOMPARE(withPathsFrom(scene, "/no/such/a.polhode").softBodies[0].appearance.texture,
                 "folder/flag.png");
    }
};

POLHODE_TEST(SoftBodyFileTest);

} // namespace polhode

#include "soft_body_file_test.moc"
