#include "ui/inspector/fields/stop_entry.h"

#include "physics/scene/formula/formulas.h"
#include "ui/document/document.h"

namespace polhode::ui {

StopEntry::StopEntry(const Document& document, Commit commit)
    : FormulaEntry(document,
                   [commit = std::move(commit)](const QString& typed) {
                       const std::string text = typed.trimmed().toStdString();
                       return commit([&](Scene& scene) {
                           clearFormulas(scene, Id::World, "stop_when");
                           scene.world.stopWhen = 0;
                           if (!text.empty() && text != "=") {
                               setFormula(scene, {Id::World, "stop_when", 0,
                                                  isFormula(text) ? text : '=' + text});
                           }
                       });
                   }),
      source_(document) {
    setAccessibleName(tr("Stop when"));
    setEmptyText(tr("never; or such as =ball.position.z < 0"));
}

void StopEntry::refresh() {
    const Formula* formula = formulaAt(source_.scene(), Id::World, "stop_when");
    showValue(formula != nullptr ? QString::fromStdString(formula->text) : QString());
}

} // namespace polhode::ui
