#include "ui/things/things.h"

#include "physics/scene/body/stand_in.h"
#include "physics/scene/things.h"
#include "ui/document/colors.h"
#include "ui/kit/icons.h"
#include "ui/kit/plot/scale.h"
#include "ui/things/shapes/shapes.h"
#include "ui/things/thing_look.h"

#include <QGuiApplication>
#include <QPainter>
#include <QPalette>

namespace polhode::ui {

namespace {

/// Calls `visit(look, thing)` on the thing with this id.
template <class SceneType, class Visitor>
void visitLook(SceneType& scene, Id id, Visitor visit) {
    visitThing(scene, id, [&]<class Thing>(Thing& thing) {
        visit(thingLook<std::remove_const_t<Thing>>(), thing);
    });
}

QPainterPath cupPath() {
    return polygonPath(
        {{2, 2}, {14, 2}, {12, 8}, {9, 10}, {9, 12}, {12, 14}, {4, 14}, {7, 12}, {7, 10}, {4, 8}});
}

QPainterPath globePath() {
    QPainterPath lines;
    lines.addEllipse(2, 2, 12, 12);
    lines.addEllipse(QRectF(5.5, 2, 5, 12));
    lines.moveTo(2, 8);
    lines.lineTo(14, 8);
    return inked(lines);
}

} // namespace

QIcon badgeOf(const Scene& scene, Id id) {
    if (const Body* body = findById(scene.bodies, id);
        body != nullptr && standInOf(*body) != nullptr) {
        return icon("warning");
    }
    constexpr int oversampling = 2;
    const bool coloured = appearanceOf(scene, id) != nullptr;
    QPainterPath path = id == Id::Match ? cupPath() : globePath();
    visitLook(scene, id, [&](const auto& its, auto& thing) { path = its.badge(thing); });

    QPixmap picture(badgeSide * oversampling, badgeSide * oversampling);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(oversampling, oversampling);
    painter.fillPath(path, coloured ? colorOf(scene, id) : QColor(Qt::gray));
    painter.end();
    QIcon badge(picture);
    painter.begin(&picture);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(picture.rect(), QGuiApplication::palette().highlightedText());
    painter.end();
    badge.addPixmap(picture, QIcon::Selected);
    return badge;
}

QString kindOf(const Scene& scene, Id id) {
    QString kind = id == Id::Match ? ThingWords::tr("Match") : ThingWords::tr("World");
    visitLook(scene, id, [&](const auto& its, auto& thing) { kind = its.kind(thing); });
    return kind;
}

std::vector<Id> outlineOrderOf(const Scene& scene) {
    std::vector<Id> ids;
    for (const bool leading : {true, false}) {
        forEachThing(scene, [&]<class Thing>(const Thing& thing) {
            if (thingLook<Thing>().leadsOutline() == leading) {
                ids.push_back(thing.id);
            }
        });
    }
    return ids;
}

std::vector<Readout> readoutsOf(const Scene& scene, Id id) {
    if (id == Id::World) {
        std::vector<Readout> books{
            {"energy.total", ThingWords::tr("Energy")},
            {"momentum", ThingWords::tr("Momentum")},
            {"energy.lost.friction", ThingWords::tr("Lost to friction")},
            {"energy.lost.impact", ThingWords::tr("Lost in impacts")},
            {"energy.lost.air", ThingWords::tr("Lost to the air")},
            {"energy.lost.damping", ThingWords::tr("Lost to damping")},
        };
        if (!scene.fluids.empty()) {
            books.push_back({"energy.lost.fluid", ThingWords::tr("Lost to fluids")});
        }
        if (!scene.forces.empty() || !scene.formulas.empty()) {
            books.push_back({"energy.work.drive", ThingWords::tr("Work by drives")});
        }
        books.insert(books.end(), {{"energy.work.hand", ThingWords::tr("Work by hand")},
                                   {"contacts", ThingWords::tr("Contacts")}});
        return books;
    }
    std::vector<Readout> readouts;
    visitLook(scene, id, [&](const auto& its, auto& thing) { readouts = its.readouts(thing); });
    return readouts;
}

std::vector<Readout> rigidReadouts(const std::vector<Readout>& extra) {
    std::vector<Readout> readouts{{"speed", ThingWords::tr("Speed")},
                                  {"acceleration.magnitude", ThingWords::tr("Acceleration")},
                                  {"spin", ThingWords::tr("Spin")}};
    readouts.insert(readouts.end(), extra.begin(), extra.end());
    readouts.push_back({"energy.kinetic", ThingWords::tr("Kinetic energy")});
    readouts.push_back({"contact.normal_force", ThingWords::tr("Normal force")});
    return readouts;
}

bool hidesRow(const Scene& scene, Id id, std::string_view keys) {
    bool hidden = false;
    visitLook(scene, id, [&](const auto& its, auto&) { hidden = its.hidesRow(keys); });
    return hidden;
}

std::vector<Mark> marksOf(const Frame& frame, const Camera& camera) {
    std::vector<Mark> marks;
    forEachList(*frame.scene, [&]<class Thing>(const std::vector<Thing>& /*list*/) {
        thingLook<Thing>().addMarks(frame, camera, marks);
    });
    return marks;
}

double typicalSize(const Scene& scene, Id body) {
    constexpr double handSized = 0.1;
    const Body* found = findById(scene.bodies, body);
    const double volume = found == nullptr ? 0 : unitMassProperties(found->shape).mass;
    return volume > 0 ? tidied(std::cbrt(volume)) : handSized;
}

void changeType(Scene& scene, const Slot& type, const std::string& word) {
    if (type.get(scene) == Value(word)) {
        return;
    }
    const Id id = type.thing.table->id(type.thing.object);
    const double size = typicalSize(scene, id);
    if (type.owner.table == &shapeTable()) {
        auto& shape = *static_cast<Shape*>(type.owner.object);
        const Shape before = shape;
        type.set(scene, word);
        shape = starterShape(shape, size, before);
        return;
    }
    visitLook(scene, id, [&](const auto& its, auto& thing) {
        const auto before = thing;
        type.set(scene, word);
        its.adaptToType(scene, thing, before);
    });
}

void addStarter(Scene& scene, Id id, Node owner, const Property& row) {
    if (owner.table == &shapeTable()) {
        addToShape(*static_cast<Shape*>(owner.object), row, typicalSize(scene, id));
        return;
    }
    visitLook(scene, id,
              [&](const auto& its, auto& thing) { its.addStarter(scene, thing, owner, row); });
}

void removePart(Node owner, const Property& row, std::size_t index) {
    if (row.kind == Kind::List) {
        row.erase(owner.object, index);
    } else if (row.hasChildren()) {
        row.resize(owner.object, 0);
    } else {
        if (owner.table == &shapeTable()) {
            prepareRemoval(*static_cast<Shape*>(owner.object), row);
        }
        row.set(owner.object, {});
    }
}

void reattach(Scene& scene, Id id, std::string_view key) {
    visitLook(scene, id, [key](const auto& its, auto& thing) { its.reattach(thing, key); });
}

} // namespace polhode::ui
