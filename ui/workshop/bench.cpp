#include "ui/workshop/bench.h"

#include "physics/scene/things.h"

namespace polhode::ui {

void Bench::startWith(const Top& top) {
    // The floor's name is never shown. It is an unlikely one, so that a top may be named "floor".
    Scene bench{.bodies = {{.id = Id::FirstThing, .name = "workshop bench", .shape = Plane{}}}};
    bench.tops.push_back(fit(Shelf::Tops, top, {.id = topId, .name = uniqueName(bench, top.name)}));
    load(std::move(bench));
}

void Bench::take(Shelf shelf, const CatalogueEntry& entry, bool renames) {
    edit(tr("Choose %1").arg(QString::fromStdString(entry.name)), [&](Scene& bench) {
        Top& built = bench.tops.front();
        built = fit(shelf, entry.top, built);
        if (renames && shelf == Shelf::Tops && built.name != entry.name) {
            built.name = uniqueName(bench, entry.name);
        }
    });
}

void Bench::editPart(Shelf shelf, const QString& label,
                     const std::function<void(TopPart&)>& change) {
    edit(label, [&](Scene& bench) { change(partOf(bench.tops.front(), shelf)); }, throwRefusal);
}

bool Bench::holds(Shelf shelf, const CatalogueEntry& entry) const {
    return fit(shelf, entry.top, top()) == top();
}

} // namespace polhode::ui
