#include "ui/inspector/fields/real_field.h"

#include "physics/io/setting.h"
#include "physics/scene/formula/formula_edits.h"
#include "ui/document/document.h"
#include "ui/document/editing/parameters.h"
#include "ui/document/run.h"
#include "ui/inspector/fields/formula_entry.h"
#include "ui/inspector/subject.h"
#include "ui/kit/shown_text.h"

namespace polhode::ui {

RealField::RealField(Subject& thing, const std::string& path, const Property& property)
    : Field(thing, path, property), lines_(new QVBoxLayout) {
    lines_->setSpacing(2);
    placeBelow(lines_);
}

Unit RealField::unit() const {
    return unitOfRow(subject().document(), subject().id(), row());
}

Entry* RealField::makeRealEntry(const std::function<void(Scene&, const std::string&)>& apply,
                                const QString& part) {
    setters_[part] = [this, apply, part](Scene& scene, const std::string& text) {
        dropFormula(scene, part);
        isFormula(text) ? putFormula(scene, part, text) : apply(scene, text);
    };
    Entry* box = makeEntry(setters_[part], part);
    connect(box, &QLineEdit::textEdited, this, [this, box, part](const QString& text) {
        if (text.startsWith('=')) {
            box->settle();
            formulaLine(part).beginWith(text);
        }
    });
    return box;
}

void RealField::scrubReal(QWidget& handle, const QString& part,
                          const std::function<void(Scene&, Scrubber&)>& apply) {
    scrubBy(handle, part, [this, apply, part](Scene& scene, Scrubber& drag) {
        dropFormula(scene, part);
        apply(scene, drag);
    });
}

QString RealField::formulaOf(const QString& part) const {
    const Formula* formula = formulaAt(subject().document().scene(), subject().id(), keys(),
                                       componentIndex(row().kind, part.toStdString()).value_or(0));
    return formula != nullptr ? QString::fromStdString(formula->text) : QString();
}

void RealField::putFormula(Scene& scene, const QString& part, const std::string& text) const {
    if (!part.isEmpty() && !isGiven(valueIn(scene))) {
        setters_.at(part)(scene, "0");
    }
    setFromText(scene, subject().id(), joinPath(keys(), part.toStdString()), text);
}

void RealField::dropFormula(Scene& scene, const QString& part) const {
    clearFormulas(scene, subject().id(),
                  row().kind == Kind::Rotation ? keys() : joinPath(keys(), part.toStdString()));
}

void RealField::showFormulas() {
    for (const auto& [part, setter] : setters_) {
        const QString text = isMixed() ? QString() : formulaOf(part);
        if (!text.isEmpty() || formulas_.contains(part)) {
            FormulaEntry& line = formulaLine(part);
            line.showValue(text);
            line.setVisible(!text.isEmpty() || line.isModified() || line.isRefused());
        }
    }
}

Value RealField::withLiveValues(Value value) const {
    const std::span<double> numbers = numbersIn(value);
    for (const Formula& formula :
         formulasOf(subject().document().scene(), subject().id(), keys())) {
        if (formula.live && formula.part < numbers.size()) {
            numbers[formula.part] =
                polhode::valueIn(*subject().document().run().frame(), *formula.live);
        }
    }
    return value;
}

FormulaEntry& RealField::formulaLine(const QString& part) {
    FormulaEntry*& line = formulas_[part];
    if (line == nullptr) {
        line = new FormulaEntry(subject().document(), [this, part](const QString& typed) {
            return commitFormula(part, typed);
        });
        describe(line, part);
        line->setObjectName("formula:" + line->objectName());
        line->setAccessibleName(tr("Formula of %1").arg(line->accessibleName()));
        line->setToolTip(
            plainToolTip(tr("It may name parameters, t, and what things have, such as ball.speed. "
                            "Tab completes a name. Empty it to keep the present value.")));
        line->setAffixes(part, {});
        watch(*line);
        connect(line, &Entry::settled, this, [this] {
            if (sliders_ != nullptr) {
                sliders_->hide();
            }
        });
        lines_->insertWidget(
            static_cast<int>(std::distance(formulas_.begin(), formulas_.find(part))), line);
    }
    return *line;
}

bool RealField::commitFormula(const QString& part, const QString& typed, bool addsSliders) {
    const std::string text = typed.trimmed().toStdString();
    const auto change = [&](Scene& scene) {
        for (const std::string& name : missingParameters(scene, addsSliders ? text : "=")) {
            addParameter(subject().document(), scene, name);
        }
        text.empty() || text == "=" ? dropFormula(scene, part) : setters_.at(part)(scene, text);
    };
    const bool accepted = commit(change, Reach::Scene, [&](const InputError& fault) {
        if (fault.character && fault.cause().ends_with('"' + text + '"')) {
            formulaLine(part).markFault(*fault.character);
        }
    });
    if (!accepted && isFormula(text)) {
        offerSliders(part, typed);
    }
    return accepted;
}

void RealField::offerSliders(const QString& part, const QString& typed) {
    const std::vector<std::string> missing =
        missingParameters(subject().document().scene(), typed.trimmed().toStdString());
    if (sliders_ == nullptr) {
        sliders_ = new QPushButton;
        sliders_->setObjectName("add-sliders");
        sliders_->setToolTip(tr("Make a parameter of each name that nothing has yet"));
        sliders_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        sliders_->setFocusPolicy(Qt::TabFocus);
        lines_->addWidget(sliders_);
    }
    QStringList names;
    for (const std::string& name : missing) {
        names << QString::fromStdString(name);
    }
    sliders_->setText(menuText(tr("Add a slider for %1").arg(names.join(", "))));
    sliders_->setVisible(!names.isEmpty());
    disconnect(sliders_, nullptr, this, nullptr);
    connect(sliders_, &QPushButton::clicked, this, [this, part, typed] {
        if (commitFormula(part, typed, true)) {
            formulaLine(part).settle();
            setFocus(); // so that Space plays, and does not type
        }
    });
}

} // namespace polhode::ui
