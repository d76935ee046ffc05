local player

function dio.load() player = dio.player("keep") end
function dio.update() player:update() end
function dio.draw() player:draw() end
