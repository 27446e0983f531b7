#include "tests/support/test.h"
#include "tests/ui/inspector/inspector_rig.h"

namespace polhode::ui {

class SoftFieldsTest : public QObject, private InspectorRig {
    Q_OBJECT

    void addAFlag() const {
        const Id id = document().freshId();
        document().edit("Add", [id](Scene& scene) {
            scene.softBodies.push_back({.id = id,
                                        .name = "flag",
                                        .form = Cloth{{1, 0.5}, {3, 3}},
                                        .pose = {.position = {0, 3, 2}},
                                        .mass = 0.2,
                                        .stiffness = 100,
                                        .pinned = std::vector{6, 8},
                                        .cuts = {{0, 1}},
                                        .nodeVelocities = std::vector<Vec3>(9, Vec3::Zero())});
        });
        document().undoStack().clear();
        document().selection().set({id});
    }

    const SoftBody& flag() const { return document().scene().softBodies.at(0); }

private Q_SLOTS:
    void init() { openABallAndATop(); }

    void otherNodesAreOneUndoStep() {
        addAFlag();
        const SoftBody before = flag();
        enter("nodes.z", "1e5");
        QVERIFY(reasons().contains("at most 70000") && flag() == before);
        enter("nodes.z", "5");
        QCOMPARE(find("pinned.list")->text(), "12, 14");
        QCOMPARE(find<QLabel>("pin count")->text(), "2 of 15");
        QCOMPARE(find<QLabel>("cuts")->text(), "none");
        QCOMPARE(find<QLabel>("node_positions")->text(), "in rest shape");
        document().undoStack().undo();
        QVERIFY(flag() == before);
    }

    void pinsAreAPatternOrAList() {
        addAFlag();
        choose("pinned", "left");
        QVERIFY(flag().pinned == Pins(PinPattern::Left));
        choose("pinned", "chosen");
        QCOMPARE(find("pinned.list")->text(), "0, 3, 6");
        enter("pinned.list", "1, 9");
        QVERIFY(reasons().contains("no node 9"));
        enter("pinned.list", "1, 2");
        QVERIFY((flag().pinned == Pins(std::vector{1, 2})));
    }

    void mendsAndRelaxes() {
        addAFlag();
        click("clear cuts");
        QVERIFY(flag().cuts.empty() && !flag().nodeVelocities.empty());
        QVERIFY(!find<QAbstractButton>("clear cuts")->isEnabled());
        click("clear node_positions");
        QVERIFY(flag().nodeVelocities.empty());
    }

    void everySoftTypeCanBeChosen() {
        addAFlag();
        choose("type", "lattice");
        enter("stiffness", "2 kPa");
        QVERIFY(std::holds_alternative<Lattice>(flag().form) && flag().stiffness == 2000);
        choose("type", "ring");
        enter("nodes", "9");
        QCOMPARE(std::get<SoftRing>(flag().form).nodes, 9);
        choose("type", "cloth");
        QVERIFY(std::holds_alternative<Cloth>(flag().form));
    }

    void aSoftBodyAndABallShareAMaterial() {
        addAFlag();
        document().selection().set({flag().id, ball().id});
        choose("material preset", "ice");
        enter("material.restitution", "0.1");
        QVERIFY(flag().material == ball().material && flag().material.friction == 0.03);
    }

    void aRunningSoftBodyIsMovedInTheRunAlone() {
        addAFlag();
        choose("pinned", "none");
        QVERIFY(runTo(0.1));
        const SoftBody start = flag();
        QCOMPARE(find<QLabel>("live.speed")->text(), "0.981 m/s");
        enter("position.x", "4");
        QVERIFY(waitForRun());
        VERIFY_NEAR(document().run().frame()->softBodies.at(0).centerOfMass.x(), 4, 1e-9);
        QVERIFY(flag() == start);
    }
};

POLHODE_TEST(SoftFieldsTest);

} // namespace polhode::ui

#include "soft_fields_test.moc"
