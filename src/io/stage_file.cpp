#include "io/stage_file.hpp"

#include "upgrade/upgrade.hpp"

namespace mapgen {

Json stageToJson(StageFile file) {
  Json document = envelopeToJson(kStageFormat, file.envelope);
  document.set("stage", std::move(file.stage));
  document.set("data", std::move(file.data));
  return document;
}

StageFile stageFromJson(Json document) {
  const JsonView source(document);
  StageFile file{readEnvelope(source, kStageFormat), source.at("stage").json(), {}};
  source.at("stage").text();
  source.at("data");
  file.data = std::move(*document.find("data"));
  upgradeStageData(file.data);
  return file;
}

}  // namespace mapgen
