#pragma once

#include "physics/core/units.h"
#include "ui/inspector/fields/field.h"

#include <QPushButton>
#include <QVBoxLayout>

#include <map>

namespace polhode::ui {

class FormulaEntry;

/// A field of real numbers. Any of them may be given a formula, which gets a line of its own below,
/// while the number's box shows the present value.
class RealField : public Field {
    Q_OBJECT

public:
    RealField(Subject& thing, const std::string& path, const Property& property);

protected:
    Unit unit() const;

    /// As `makeEntry` and `scrubBy`, for a number that may have a formula.
    Entry* makeRealEntry(const std::function<void(Scene&, const std::string&)>& apply,
                         const QString& part = {});
    void scrubReal(QWidget& handle, const QString& part,
                   const std::function<void(Scene&, Scrubber&)>& apply);

    void showFormulas();
    /// With its live formulas worked out for the instant on show.
    Value withLiveValues(Value value) const;
    bool hasFormula(const QString& part = {}) const { return !formulaOf(part).isEmpty(); }

    /// As it was typed. Empty if that part has none.
    virtual QString formulaOf(const QString& part) const;
    virtual void putFormula(Scene& scene, const QString& part, const std::string& text) const;
    void dropFormula(Scene& scene, const QString& part) const;

private:
    FormulaEntry& formulaLine(const QString& part);
    bool commitFormula(const QString& part, const QString& typed, bool addsSliders = false);
    void offerSliders(const QString& part, const QString& typed);

    QVBoxLayout* lines_;
    QPushButton* sliders_ = nullptr;
    std::map<QString, FormulaEntry*> formulas_;
    std::map<QString, std::function<void(Scene&, const std::string&)>> setters_;
};

} // namespace polhode::ui
